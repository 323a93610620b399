// The two ages, and the sex.

/** @import { AgeRange, Aging } from "../worker/protocol.js" */
import { element } from "../common/dom.js";
import { format, text } from "../common/text.js";
import { readAge } from "./numbers.js";

const FIRST_TARGET = 18;

const from = element("from", HTMLInputElement);
const to = element("to", HTMLInputElement);
const sex = element("sex", HTMLSelectElement);
const changes = new EventTarget();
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
  const age = readAge(from.value);
  if (!fromRange || !(age >= fromRange.min && age <= fromRange.max)) return undefined;
  return {
    from: age,
    to: to.valueAsNumber,
    sex: sex.value === "male" || sex.value === "female" ? sex.value : undefined,
  };
}

/** @param {{ from?: number | "", to?: number }} ages one that is left out stays as it is */
export function setAges(ages) {
  from.value = String(ages.from ?? from.value);
  to.value = String(ages.to ?? to.value);
  announce();
}

/** The age in one photo says nothing about the next. */
export function forgetAge() {
  from.value = "";
  refresh();
}

/** @param {() => void} listener */
export function onAges(listener) {
  changes.addEventListener("change", listener);
  for (const control of [from, to, sex]) control.addEventListener("input", announce);
}

function announce() {
  refresh();
  changes.dispatchEvent(new Event("change"));
}

function refresh() {
  const invalid = from.value.trim() !== "" && !currentAging();
  from.setAttribute("aria-invalid", String(invalid));
  element("from-problem", HTMLElement).textContent = invalid ? text("from.invalid", fromRange) : "";
  element("to-reading", HTMLElement).textContent = format(to.valueAsNumber);
}
