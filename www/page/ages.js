// The two ages, and the sex.

/** @import { AgeLimits, AgeRange, Aging } from "../worker/bindings.js" */
import { element } from "../common/dom.js";
import { ask } from "../common/session.js";
import { format, text } from "../common/text.js";
import { roughly } from "../common/values.js";

/** @typedef {Omit<Aging, "from"> & { written: string }} Entered The age in the photo is as its field has it. */

const FIRST_TARGET = 18;

const from = element("from", HTMLInputElement);
const to = element("to", HTMLInputElement);
const sex = element("sex", HTMLSelectElement);
const changes = new EventTarget();
/** @type {AgeRange | undefined} */
let fromRange;
/** @type {{ written: string, years: number | undefined }} The last age that was read, or that the dates gave. */
let known = { written: "", years: undefined };

/**
 * Keeps both controls to the ages that the weights are fit for.
 * @param {AgeLimits} limits
 */
export function limitAges(limits) {
  const target = fromRange ? to.valueAsNumber : FIRST_TARGET;
  const [min, max] = [Math.ceil(limits.to.min), Math.floor(limits.to.max)];
  fromRange = limits.from;
  Object.assign(to, { min, max, value: target });
  element("to-min", HTMLElement).textContent = format(min);
  element("to-max", HTMLElement).textContent = format(max);
  refresh();
}

/** @returns {Entered} */
export function enteredAges() {
  return {
    written: from.value,
    to: to.valueAsNumber,
    sex: sex.value === "male" || sex.value === "female" ? sex.value : undefined,
  };
}

/**
 * Only for work in the queue, as the engine reads the age.
 * @param {Entered} entered
 * @returns {Promise<Aging | undefined>} nothing until the age in the photo is usable
 */
export async function readAging({ written, ...rest }) {
  if (written !== known.written) {
    known = { written, years: (await ask("readAges", { age: written }))?.inPhoto };
    refresh();
  }
  return known.years === undefined ? undefined : { from: known.years, ...rest };
}

/** @param {{ from?: number | "", to?: number }} ages one that is left out stays as it is */
export function setAges(ages) {
  if (ages.from === "") forgetAge();
  else if (ages.from !== undefined) known = { written: (from.value = String(roughly(ages.from))), years: ages.from };
  to.value = String(ages.to ?? to.value);
  announce();
}

/** The age in one photo says nothing about the next. */
export function forgetAge() {
  known = { written: (from.value = ""), years: undefined };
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
  const invalid = known.written.trim() !== "" && known.years === undefined;
  from.setAttribute("aria-invalid", String(invalid));
  element("from-problem", HTMLElement).textContent = invalid ? text("from-invalid", { ...fromRange }) : "";
  element("to-reading", HTMLElement).textContent = format(to.valueAsNumber);
}
