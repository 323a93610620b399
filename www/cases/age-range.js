// An age, or a range of ages, from two lists.

import { numberOption } from "./parts.js";

const OLDEST = 100;

/** @param {HTMLSelectElement[]} lists */
export function offerAges(...lists) {
  for (const list of lists) {
    list.append(new Option(), ...Array.from({ length: OLDEST + 1 }, (_, age) => numberOption(age)));
  }
}

/**
 * @param {HTMLSelectElement[]} lists
 * @returns {[number, number] | undefined}
 */
export function chosenAges(...lists) {
  const ages = lists.filter(({ value }) => value).map(({ value }) => Number(value));
  return ages.length > 0 ? [Math.min(...ages), Math.max(...ages)] : undefined;
}
