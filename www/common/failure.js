/** @import { Words } from "./words.js" */

/** What went wrong, as both the worker and the engine throw it. `wordsFor` in status.js puts it to the user. */
export class Failure extends Error {
  /**
   * @param {string} code
   * @param {Words} words shown unless the page has a message `error-CODE` of its own
   * @param {boolean} fatal whether the worker has to be started again
   */
  constructor(code, words = code, fatal = code === "crashed" || code === "device") {
    super(typeof words === "string" ? words : code);
    this.code = code;
    this.words = words;
    this.fatal = fatal;
  }

  /**
   * @param {unknown} thrown
   * @returns {Failure}
   */
  static from(thrown) {
    if (thrown instanceof Failure) return thrown;
    const { code, message, words = message } = Object(thrown);
    return new Failure(typeof code === "string" ? code : "crashed", words);
  }
}
