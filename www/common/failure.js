/** What went wrong, as both the worker and the engine throw it. `wordsFor` in status.js puts it to the user. */
export class Failure extends Error {
  /**
   * @param {string} code
   * @param {string} message shown unless the page has a message `error-CODE` of its own
   * @param {boolean} fatal whether the worker has to be started again
   */
  constructor(code, message = code, fatal = code === "crashed" || code === "device") {
    super(message);
    this.code = code;
    this.fatal = fatal;
  }

  /**
   * @param {unknown} thrown
   * @returns {Failure}
   */
  static from(thrown) {
    if (thrown instanceof Failure) return thrown;
    const { code, message } = Object(thrown);
    return new Failure(typeof code === "string" ? code : "crashed", message);
  }
}
