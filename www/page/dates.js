// The date of birth and the date of the photo, which fill in the ages.

import { element } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { ask, enqueue } from "../common/session.js";
import { text } from "../common/text.js";
import { today } from "../common/today.js";
import { setAges } from "./ages.js";

const born = element("born", HTMLInputElement);
const taken = element("taken", HTMLInputElement);
const problem = element("dates-problem", HTMLElement);
const note = element("age-today", HTMLElement);
const ageNow = element("age-now", HTMLInputElement);
const reckoning = new Latest();

/** The date of birth that the target was last set from, so that a new photo date leaves the slider alone. */
let targetSetFor = "";
/** Whether the age in the photo came from the dates, and so must go when they do. */
let reckoned = false;

export function setUpDates() {
  for (const field of [born, taken]) {
    field.max = today();
    field.addEventListener("input", () => {
      const signal = reckoning.renew();
      enqueue(() => reckon(signal), { signal });
    });
  }
  // A typed age takes the place of the photo's date.
  element("from", HTMLElement).addEventListener("input", forgetPhotoDate);
}

export function forgetPhotoDate() {
  [taken.value, reckoned] = ["", false];
  if (!born.value || targetSetFor === born.value) problem.textContent = "";
}

/** @param {AbortSignal} signal */
async function reckon(signal) {
  const [birth, photo] = [usable(born), usable(taken)];
  // Asked apart, so that a wrong photo date leaves the age today standing.
  const now = birth ? (await ask("readAges", { born: birth }))?.today : undefined;
  const from = now && photo ? (await ask("readAges", { born: birth, taken: photo }))?.inPhoto : undefined;
  signal.throwIfAborted();

  note.textContent = now ? text(now.age === now.target ? "today-age" : "today-beyond", { ...now }) : "";
  const impossible = birth && (!now || (photo && from === undefined));
  const future = born.validity.rangeOverflow || taken.validity.rangeOverflow;
  problem.textContent = future ? text("dates-future") : impossible ? text("dates-impossible") : "";

  const isNewBirth = targetSetFor !== (now ? birth : "");
  if (isNewBirth) [targetSetFor, ageNow.value] = now ? [birth, String(now.age)] : ["", ""];
  const stale = reckoned && from === undefined;
  reckoned = from !== undefined;
  setAges({ from: stale ? "" : from, to: isNewBirth ? now?.target : undefined });
}

/**
 * @param {HTMLInputElement} field
 * @returns {string} nothing for a date out of range, such as one whose year is half typed
 */
function usable(field) {
  return field.validity.valid ? field.value : "";
}
