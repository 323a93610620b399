// From a file to pixels: by the engine's decoders, or by the browser's where those cannot.

/** @import { Artwork, Picture } from "./bindings.js" */
/** @import { Bindings } from "./builds.js" */
import { Failure } from "../common/failure.js";
import { bytesOf } from "./files.js";

/** @typedef {Record<"logo" | "impression", Blob | undefined>} ArtworkFiles */

/** An iPhone allows no larger canvas. */
const CANVAS_PIXELS = 16e6;
const LOW_MEMORY_PIXELS = 4e6;
/** Enough of a file to tell its kind. */
const HEADER_BYTES = 32;

/**
 * @param {Blob} file
 * @param {Bindings} bindings
 * @param {boolean} lowMemory whether to have the browser shrink a large photo before the engine holds it
 * @returns {Promise<Picture>}
 */
export async function readPicture(file, bindings, lowMemory) {
  const bitmap = lowMemory ? await createImageBitmap(file).catch(() => undefined) : undefined;
  if (bitmap && bitmap.width * bitmap.height > LOW_MEMORY_PIXELS) return shrunk(bitmap, LOW_MEMORY_PIXELS, bindings);
  bitmap?.close();
  const bytes = await bytesOf(file);
  return (await readHeif(file, bytes, bindings)) ?? bindings.Picture.decode(bytes);
}

/**
 * @param {Blob} file
 * @param {Bindings} bindings
 * @returns {Promise<Uint8Array>} the file, or a JPEG of it if only the browser can decode it
 */
export async function photoBytes(file, bindings) {
  const bytes = await bytesOf(file);
  return (await readHeif(file, bytes, bindings))?.intoJpeg() ?? bytes;
}

/**
 * @param {Blob} file
 * @param {Uint8Array} bytes the file's
 * @param {Bindings} bindings
 * @returns {Promise<Picture | undefined>} if it is a HEIC or AVIF photo that this browser can decode
 */
async function readHeif(file, bytes, bindings) {
  if (!bindings.Picture.isHeif(bytes.subarray(0, HEADER_BYTES))) return undefined;
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  return bitmap && shrunk(bitmap, CANVAS_PIXELS, bindings);
}

/**
 * @param {ArtworkFiles} files
 * @param {Bindings} bindings
 * @returns {Promise<Artwork>}
 */
export async function readArtwork({ logo, impression }, bindings) {
  const read = async (/** @type {Blob | undefined} */ file) => file && readPicture(file, bindings, false);
  return new bindings.Artwork(await read(logo), await read(impression));
}

/**
 * @param {ImageBitmap} bitmap is closed afterwards
 * @param {number} mostPixels
 * @param {Bindings} bindings
 * @returns {Picture}
 */
function shrunk(bitmap, mostPixels, bindings) {
  try {
    bindings.Picture.checkSize(bitmap.width, bitmap.height);
    const scale = Math.min(1, Math.sqrt(mostPixels / (bitmap.width * bitmap.height)));
    const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    if (!context) throw new Failure("crashed");
    Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
    context.fillRect(0, 0, width, height);
    context.drawImage(bitmap, 0, 0, width, height);
    return bindings.Picture.fromPixels(context.getImageData(0, 0, width, height));
  } finally {
    bitmap.close();
  }
}
