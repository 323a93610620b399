// Between the page's files and the engine's bytes.

import { failAs } from "./assets.js";

/**
 * @param {Blob} file
 * @returns {Promise<Uint8Array>}
 */
export async function bytesOf(file) {
  return new Uint8Array(await file.arrayBuffer().catch(failAs("unreadable-file")));
}

/**
 * @param {Uint8Array} bytes
 * @param {string} type
 * @returns {Blob}
 */
export function blobOf(bytes, type) {
  return new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)], { type });
}
