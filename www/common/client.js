/** @import { Method, Progress, Reply, Request, Result } from "../worker/protocol.js" */
import { Failure } from "./failure.js";

/** The page's end of the worker. Calls are answered in the order in which they were made. */
export class Client {
  #worker = startWorker();
  /** @type {Map<number, { resolve: (result: never) => void, reject: (failure: Failure) => void }>} */
  #waiting = new Map();
  #nextId = 0;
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
      if ("stopped" in data) return this.#stop(new Failure(data.stopped));
      const call = this.#waiting.get(data.id);
      this.#waiting.delete(data.id);
      if ("result" in data) return call?.resolve(/** @type {never} */ (data.result));
      const failure = Failure.from(data.failure);
      call?.reject(failure);
      if (failure.fatal) this.#stop(failure);
    };
    // A trap in the engine, as when memory runs out.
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
      if (this.#failure) return reject(this.#failure);
      const id = this.#nextId++;
      this.#waiting.set(id, { resolve, reject });
      this.#worker.postMessage({ id, method, args });
    });
  }

  /** @param {Failure} failure */
  #stop(failure) {
    if (this.#failure) return;
    this.#failure = failure;
    this.#worker.terminate();
    for (const call of this.#waiting.values()) call.reject(failure);
    this.#waiting.clear();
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
      .catch(() => postMessage({ stopped: "download-failed" }));
    onmessage = ({ data }) => main.then((loaded) => loaded?.receive(data));`;
  return new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
}
