// Ages and users' text, as the page passes them on.

/**
 * @param {number} age
 * @returns {number} to a tenth of a year
 */
export function roughly(age) {
  return Math.round(age * 10) / 10;
}

/**
 * Keeps a user's text from changing the direction of the sentence around it.
 * @param {string} words
 * @returns {string}
 */
export function isolated(words) {
  return `\u2068${words}\u2069`;
}
