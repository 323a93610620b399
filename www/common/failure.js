const FATAL = [
  "crashed",
  "device",
  "old-browser",
  "download-failed",
  "damaged-model",
  "unsupported-model",
  "wrong-matcher",
  "newer-format",
];

/** An error whose code picks the message that the page shows. The engine's errors have the same two fields. */
export class Failure extends Error {
  /**
   * @param {string} code
   * @param {string} message in English, for a code that has no translation
   */
  constructor(code, message = code) {
    super(message);
    this.code = code;
  }

  /**
   * @param {unknown} thrown
   * @returns {Failure}
   */
  static from(thrown) {
    const { code, message } = Object(thrown);
    return new Failure(typeof code === "string" ? code : "crashed", message);
  }

  /** Whether the worker has to be started again. */
  get fatal() {
    return FATAL.includes(this.code);
  }
}
