// The cases that are ticked in the list.

import { element, make } from "../common/dom.js";
import { phrase } from "../common/text.js";
import { isolated } from "../common/values.js";
import { label, say } from "../common/words.js";

/** @type {Set<string>} */
let chosen = new Set();

/** @returns {string[]} */
export function chosenCases() {
  return [...chosen];
}

/** @param {string[]} numbers take the place of the choice so far */
export function choose(numbers) {
  chosen = new Set(numbers);
  for (const box of element("cases", HTMLElement).querySelectorAll("input")) box.checked = chosen.has(box.value);
  showCount();
}

/**
 * @param {string} number
 * @returns {HTMLInputElement}
 */
export function tickBox(number) {
  const box = make("input", { type: "checkbox", value: number, checked: chosen.has(number) });
  label(box, phrase("chosen-case", { case: isolated(number) }));
  box.onchange = () => {
    if (box.checked) chosen.add(number);
    else chosen.delete(number);
    showCount();
  };
  return box;
}

function showCount() {
  const words = chosen.size > 0 ? phrase("chosen-count", { cases: chosen.size }) : phrase("chosen-none");
  say(element("chosen-count", HTMLElement), words);
  element("choose-none", HTMLElement).hidden = chosen.size === 0;
  for (const button of element("with-chosen", HTMLElement).querySelectorAll("button")) button.disabled = !chosen.size;
}
