/** @import { Method, Progress, Reply, Request, Result } from "../worker/protocol.js" */
import { Failure } from "./failure.js";
import { today } from "./today.js";

/** The page's end of the worker. It takes one call at a time. */
export class Client {
  #worker = startWorker();
  /** @type {{ resolve: (result: never) => void, reject: (failure: Failure) => void } | undefined} */
  #waiting;
  /** @type {Failure | undefined} */
  #failure;
  #onStop;

  /**
   * @param {(progress: Progress) => void} onProgress
   * @param {(failure: Failure) => void} onStop hears of a fatal failure before any caller does
   */
  constructor(onProgress, onStop = () => {}) {
    this.#onStop = onStop;
    this.#worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
      if ("progress" in data) return onProgress(data.progress);
      if ("result" in data) return this.#answered()?.resolve(/** @type {never} */ (data.result));
      const failure = new Failure(data.failure.code, data.failure.words, data.failure.fatal);
      if (failure.fatal) this.#stop(failure);
      else this.#answered()?.reject(failure);
    };
    this.#worker.onerror = () => this.#stop(new Failure("crashed"));
  }

  /**
   * @template {Method} M
   * @param {M} method
   * @param {Request<M>["args"]} args
   * @returns {Promise<Result<M>>}
   */
  call(method, ...args) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      if (this.#waiting) throw new Error(`${method} was called outside the queue`);
      const locale = { language: document.documentElement.lang, today: today() };
      this.#worker.postMessage({ method, args, locale });
      this.#waiting = { resolve, reject };
    });
  }

  #answered() {
    const call = this.#waiting;
    this.#waiting = undefined;
    return call;
  }

  /** @param {Failure} failure */
  #stop(failure) {
    if (this.#failure) return;
    this.#failure = failure;
    this.#worker.terminate();
    this.#answered()?.reject(failure);
    this.#onStop(failure);
  }
}

/**
 * A worker started from a blob inherits the page's Content-Security-Policy. One started from its own address
 * would have none, as a plain host sends no such header. The import is dynamic because Firefox sends a blob's
 * static imports past the service worker, so they fail offline.
 * @returns {Worker}
 */
function startWorker() {
  const source = `
    const main = import(${JSON.stringify(new URL("../worker/main.js", import.meta.url))})
      .catch(() => postMessage({ failure: { code: "download-failed", words: "", fatal: true } }));
    onmessage = ({ data }) => main.then((loaded) => loaded?.answer(data));`;
  return new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
}
