// The two age controls.

/** @import { AgeRange, Aging } from "../worker/protocol.js" */
import { element } from "../common/dom.js";
import { format, text } from "../common/text.js";

const FIRST_TARGET = 18;

const from = element("from", HTMLInputElement);
const to = element("to", HTMLInputElement);
/** @type {AgeRange | undefined} */
let fromRange;

/**
 * Keeps both controls to the ages that the weights are fit for.
 * @param {{ from: AgeRange, to: AgeRange }} ranges
 */
export function limitAges(ranges) {
  const target = fromRange ? to.valueAsNumber : FIRST_TARGET;
  const [min, max] = [Math.ceil(ranges.to.min), Math.floor(ranges.to.max)];
  fromRange = ranges.from;
  Object.assign(to, { min, max, value: target });
  element("to-min", HTMLElement).textContent = format(min);
  element("to-max", HTMLElement).textContent = format(max);
  refresh();
}

/** @returns {Aging | undefined} nothing until the age in the photo is usable */
export function currentAging() {
  // A number field would read "5,5" as 55 in some browsers.
  const typed = from.value.trim().replace(",", ".");
  const age = /^(\d+\.?\d*|\.\d+)$/.test(typed) ? Number(typed) : NaN;
  return fromRange && age >= fromRange.min && age <= fromRange.max ? { from: age, to: to.valueAsNumber } : undefined;
}

/** The age in one photo says nothing about the next. */
export function forgetAge() {
  from.value = "";
  refresh();
}

export function askForAge() {
  if (!currentAging()) from.focus();
}

/** @param {() => void} listener */
export function onAges(listener) {
  for (const control of [from, to]) {
    control.addEventListener("input", () => {
      refresh();
      listener();
    });
  }
}

function refresh() {
  const invalid = from.value.trim() !== "" && !currentAging();
  from.setAttribute("aria-invalid", String(invalid));
  element("from-problem", HTMLElement).textContent = invalid ? text("from.invalid", fromRange) : "";
  element("to-reading", HTMLElement).textContent = format(to.valueAsNumber);
}
