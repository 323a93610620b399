// The date of birth.

import { element } from "../common/dom.js";
import { ask } from "../common/session.js";
import { today } from "../common/today.js";
import { say } from "../common/words.js";

const born = element("born", HTMLInputElement);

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
  const { refusal } = await ask("readAges", { born: written });
  say(element("born-problem", HTMLElement), refusal ?? "");
  return refusal ? "" : written;
}
