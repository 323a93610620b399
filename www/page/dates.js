// The date of birth and the date of the photo, which fill in the ages.

import { element } from "../common/dom.js";
import { Failure } from "../common/failure.js";
import { latestOnly } from "../common/latest.js";
import { text } from "../common/text.js";
import { today } from "../common/today.js";
import { setAges } from "./ages.js";
import { ask, report } from "./session.js";

const born = element("born", HTMLInputElement);
const taken = element("taken", HTMLInputElement);
const problem = element("dates-problem", HTMLElement);
const note = element("age-today", HTMLElement);
const ageNow = element("age-now", HTMLInputElement);

/** The date of birth that the target was last set from, so that a new photo date leaves the slider alone. */
let targetSetFor = "";
/** Whether the age in the photo came from the dates, and so must go when they do. */
let reckoned = false;

export function setUpDates() {
  for (const field of [born, taken]) {
    field.max = today();
    field.addEventListener("input", reckon);
  }
  // A typed age takes the place of the photo's date.
  element("from", HTMLElement).addEventListener("input", forgetPhotoDate);
}

export function forgetPhotoDate() {
  [taken.value, reckoned] = ["", false];
  if (!born.value || targetSetFor === born.value) problem.textContent = "";
}

const reckon = latestOnly(async () => {
  problem.textContent = note.textContent = "";
  const [birth, photo] = [usable(born), usable(taken)];
  /** @type {{ from?: number, to?: number }} */
  const ages = {};
  try {
    if (birth) {
      const { now, target } = await ask("ageToday", birth, today());
      note.textContent = text(now === target ? "today.age" : "today.beyond", { age: now, target });
      if (birth !== targetSetFor) [ages.to, ageNow.value] = [target, String(now)];
    } else if (targetSetFor) {
      ageNow.value = "";
    }
    targetSetFor = birth;
    // Rounded down, as nobody is six on the eve of their sixth birthday.
    if (birth && photo) ages.from = Math.floor((await ask("ageOn", birth, photo)) * 10) / 10;
  } catch (thrown) {
    if (Failure.from(thrown).fatal) return report(thrown);
    problem.textContent = text("dates.impossible");
  }
  if (born.validity.rangeOverflow || taken.validity.rangeOverflow) problem.textContent = text("dates.future");
  const stale = reckoned && ages.from === undefined;
  reckoned = ages.from !== undefined;
  setAges({ from: stale ? "" : ages.from, to: ages.to });
});

/**
 * @param {HTMLInputElement} field
 * @returns {string} nothing for a date out of range, such as one whose year is half typed
 */
function usable(field) {
  return field.validity.valid ? field.value : "";
}
