// The age today: from the dates, or else as typed for a poster. The slider keeps to it.

/** @import { AgeToday, WrittenAges } from "../worker/bindings.js" */
import { element } from "../common/dom.js";
import { ask, enqueue } from "../common/session.js";
import { phrase } from "../common/text.js";
import { say } from "../common/words.js";
import { enteredTarget, setTarget } from "./ages.js";

const field = element("age-now", HTMLInputElement);

/** @type {WrittenAges[]} Of each photo, as last read. */
let ages = [];
/** @type {AgeToday | undefined} What those give. */
let dated;
let isLeading = false;

export function setUpAgeNow() {
  field.addEventListener("input", () => enqueue(leadSlider));
  element("to", HTMLElement).addEventListener("input", () => {
    // An empty field stays so: where the slider was left says nothing of the child.
    if (!dated && !isLeading && field.value.trim()) field.value = String(enteredTarget().to);
  });
}

/**
 * Only for work in the queue.
 * @param {WrittenAges[]} given of each photo
 */
export async function readAgeToday(given) {
  const [before, now] = [dated, await ask("ageToday", given)];
  [ages, dated, field.readOnly] = [given, now, !!now];
  const note = now ? phrase(now.age === now.target ? "today-age" : "today-beyond", { ...now }) : "";
  say(element("age-today", HTMLElement), note);
  element("age-now-dated", HTMLElement).hidden = !now;
  if (now || before) field.value = now ? String(now.age) : "";
  // Other changes leave the slider alone.
  if (now?.age !== before?.age) returnToToday();
}

/** The slider may have wandered from the age that the dates give. */
export function returnToToday() {
  if (dated && dated.target !== enteredTarget().to) setTarget(dated.target);
}

/** @returns {{ ages: WrittenAges[], ageNow: string }} */
export function writtenAges() {
  return { ages, ageNow: field.value };
}

async function leadSlider() {
  const { inPhoto: age } = await ask("readAges", { age: field.value });
  if (age === undefined) return;
  isLeading = true;
  setTarget(Math.floor(age));
  isLeading = false;
}
