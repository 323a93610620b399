/** Gives out signals, each of which lasts until the next is asked for. */
export class Latest {
  #controller = new AbortController();

  /** @returns {AbortSignal} */
  get signal() {
    return this.#controller.signal;
  }

  /** @returns {AbortSignal} */
  renew() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.signal;
  }
}
