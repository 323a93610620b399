// Dates, ages and users' text, as the page passes them on.

/** @returns {string} the local date, in ISO form */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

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
