// Downloads the site's big files, which `cargo xtask site` gzips and lists.

/** @import { Progress } from "./protocol.js" */
import { Failure } from "../common/failure.js";

/** @typedef {{ path: string, size: number }} Packed */
/** @typedef {{ script: string, module: Packed }} EngineFiles */
/**
 * @typedef {object} AssetIndex
 * @property {{ cpu: EngineFiles, gpu?: EngineFiles }} engines
 * @property {Record<"detector" | "matcher" | "fam" | "generator", Packed>} models
 */

/**
 * @param {string} path relative to the top of the site
 * @returns {string}
 */
export function addressOf(path) {
  return new URL(`../${path}`, import.meta.url).href;
}

/**
 * Turns any error into a failure with this code.
 * @param {string} code
 * @returns {(error: unknown) => never}
 */
export function failAs(code) {
  return (error) => {
    throw new Failure(code, String(error));
  };
}

/** @returns {Promise<AssetIndex>} */
export function fetchIndex() {
  return get("stillyou-assets.json", "no-cache")
    .then((response) => response.json())
    .catch(failAs("download-failed"));
}

/** Downloads that share one progress bar. */
export class Downloads {
  #progress = { loaded: 0, total: 0 };
  #onProgress;
  #cache;

  /**
   * @param {(progress: Progress) => void} onProgress
   * @param {RequestCache} cache
   */
  constructor(onProgress, cache) {
    this.#onProgress = onProgress;
    this.#cache = cache;
  }

  /**
   * @param {Packed} asset
   * @returns {Promise<Uint8Array<ArrayBuffer>>}
   */
  async unpack({ path, size }) {
    this.#progress.total += size;
    const packed = await this.#download(path).catch(failAs("download-failed"));
    // Inflating checks gzip's checksum and length, so a damaged file never reaches the engine.
    const inflated = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
    return new Uint8Array(await inflated.arrayBuffer().catch(failAs("damaged-model")));
  }

  /**
   * @param {string} path
   * @returns {Promise<Blob>}
   */
  async #download(path) {
    const counter = new TransformStream({
      transform: (/** @type {Uint8Array} */ chunk, output) => {
        this.#progress.loaded += chunk.length;
        this.#onProgress(this.#progress);
        output.enqueue(chunk);
      },
    });
    const response = await get(path, this.#cache);
    return new Blob([await new Response(response.body?.pipeThrough(counter)).arrayBuffer()]);
  }
}

/**
 * @param {string} path
 * @param {RequestCache} cache
 * @returns {Promise<Response>}
 */
async function get(path, cache) {
  const response = await fetch(addressOf(path), { cache });
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  return response;
}
