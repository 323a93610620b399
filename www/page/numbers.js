/** Where the Arabic, Persian and Devanagari digits start. */
const ZEROS = [0x660, 0x6f0, 0x966];

/**
 * A number field would read "5,5" as 55 in some browsers, and refuse the digits of other scripts.
 * @param {string} typed
 * @returns {number} NaN for anything but a plain number
 */
export function readAge(typed) {
  const plain = [...typed.trim().replace(/[,٫]/, ".")].map(westernDigit).join("");
  return /^(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}

/**
 * @param {string} letter
 * @returns {string}
 */
function westernDigit(letter) {
  const digit = ZEROS.map((zero) => letter.charCodeAt(0) - zero).find((value) => value >= 0 && value <= 9);
  return String(digit ?? letter);
}
