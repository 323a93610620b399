// The date of birth, which gives the age today.

import { element } from "../common/dom.js";
import { ask } from "../common/session.js";
import { phrase } from "../common/text.js";
import { today } from "../common/today.js";
import { say } from "../common/words.js";
import { setTarget } from "./ages.js";

const born = element("born", HTMLInputElement);

/** The date of birth that the target was last set from, so that other changes leave the slider alone. */
let targetSetFor = "";

/** @param {() => void} listener */
export function onBirth(listener) {
  born.max = today();
  born.addEventListener("input", listener);
}

/**
 * Only for work in the queue, as the engine reads the date.
 * @returns {Promise<string>} the date of birth, if it is a possible one
 */
export async function readBirth() {
  const written = born.value;
  const { today: now, refusal = "" } = await ask("readAges", { born: written });
  const note = now ? phrase(now.age === now.target ? "today-age" : "today-beyond", { ...now }) : "";
  say(element("age-today", HTMLElement), note);
  say(element("born-problem", HTMLElement), refusal);

  const birth = now ? written : "";
  if (birth !== targetSetFor) {
    targetSetFor = birth;
    element("age-now", HTMLInputElement).value = now ? String(now.age) : "";
    if (now) setTarget(now.target);
  }
  return birth;
}

/** @returns {string} as last read, if it is a possible one */
export function knownBirth() {
  return targetSetFor;
}
