// Downloads the site's big files, which `cargo xtask site` gzips and lists.

/** @import { Progress } from "./protocol.js" */
import { Failure } from "../common/failure.js";

/** @typedef {{ path: string, size: number }} Packed */
/** @typedef {{ script: string, module: Packed }} EngineFiles */
/**
 * @typedef {object} AssetIndex
 * @property {string} release
 * @property {{ cpu: EngineFiles, gpu?: EngineFiles }} engines
 * @property {Record<string, Packed>} models by the names under which the engine asks for them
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

/** @returns {Promise<Uint8Array>} the page's example photo */
export function fetchExample() {
  return get("images/example.jpg", "default")
    .then(async (response) => new Uint8Array(await response.arrayBuffer()))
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
   * @param {Record<string, Packed>} assets
   * @returns {Promise<Map<string, Uint8Array>>}
   */
  async unpackAll(assets) {
    const named = Object.entries(assets).map(
      async ([name, asset]) => /** @type {const} */ ([name, await this.unpack(asset)]),
    );
    return new Map(await Promise.all(named));
  }

  /**
   * @param {Packed} asset
   * @returns {Promise<Uint8Array<ArrayBuffer>>}
   */
  async unpack({ path, size }) {
    this.#progress.total += size;
    const address = addressOf(path);
    // The service worker shares this store. There is none over plain HTTP, and a browser may refuse it or be full.
    const store = await self.caches?.open(`${addressOf("")} assets`).catch(() => undefined);
    const kept = this.#cache === "reload" ? undefined : await store?.match(address).catch(() => undefined);
    const packed = await this.#read(kept ?? get(path, this.#cache)).catch(failAs("download-failed"));
    // Inflating checks gzip's checksum and length, so a damaged file never reaches the engine.
    const inflated = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
    const bytes = new Uint8Array(await inflated.arrayBuffer().catch(failAs("damaged-model")));
    if (!kept) await store?.put(address, new Response(packed)).catch(() => undefined);
    return bytes;
  }

  /**
   * @param {Response | Promise<Response>} source
   * @returns {Promise<Blob>}
   */
  async #read(source) {
    const counter = new TransformStream({
      transform: (/** @type {Uint8Array} */ chunk, output) => {
        this.#progress.loaded += chunk.length;
        this.#onProgress(this.#progress);
        output.enqueue(chunk);
      },
    });
    const response = await source;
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
