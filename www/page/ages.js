// The age to draw, and the sex.

/** @import { AgeRange, Aging } from "../worker/bindings.js" */
import { element } from "../common/dom.js";
import { numeral } from "../common/text.js";
import { say } from "../common/words.js";

const FIRST_TARGET = 18;

const to = element("to", HTMLInputElement);
const [girl, boy] = [element("sex-female", HTMLInputElement), element("sex-male", HTMLInputElement)];
let isLimited = false;

/**
 * Keeps the slider to the ages that the weights are fit for.
 * @param {AgeRange} range
 */
export function limitTarget(range) {
  const target = isLimited ? to.valueAsNumber : FIRST_TARGET;
  const [min, max] = [Math.ceil(range.min), Math.floor(range.max)];
  isLimited = true;
  Object.assign(to, { min, max, value: target });
  say(element("to-min", HTMLElement), numeral(min));
  say(element("to-max", HTMLElement), numeral(max));
  showReading();
}

/** @returns {Omit<Aging, "from">} */
export function enteredTarget() {
  return { to: to.valueAsNumber, sex: girl.checked ? "female" : boy.checked ? "male" : undefined };
}

/** @param {number} age */
export function setTarget(age = FIRST_TARGET) {
  to.value = String(age);
  to.dispatchEvent(new Event("input"));
}

/** @param {() => void} listener */
export function onTarget(listener) {
  to.addEventListener("input", showReading);
  for (const control of [to, element("sex", HTMLElement)]) control.addEventListener("input", listener);
}

function showReading() {
  say(element("to-reading", HTMLElement), numeral(to.valueAsNumber));
}
