// From a photo to its estimates. The photo stays here; only pictures to show go back.

/** @import * as Rust from "./bindings.js" */
/** @import { ArtworkFiles } from "./pictures.js" */
import { bindings, engine } from "./engine.js";
import { blobOf } from "./files.js";
import { readArtwork, readPicture } from "./pictures.js";

/** @type {Rust.OpenPhoto} */
let photo;
/** @type {{ sitter: Rust.Sitter, screenSide: number, isComposite: boolean } | undefined} */
let chosen;

/**
 * Finds the faces in a photo. If that fails, the photo before it stays open.
 * @param {Blob} file
 * @param {number} thumbnailSide
 * @param {{ marks?: Rust.Marks, lowMemory?: boolean }} options `marks` give the one face, in place of a search
 * @returns {Promise<ImageData[]>} a thumbnail of each face, largest first
 */
export async function open(file, thumbnailSide, { marks, lowMemory = false } = {}) {
  const picture = await readPicture(file, bindings, lowMemory);
  const opened = marks ? bindings.OpenPhoto.marked(picture, marks) : await engine.findFaces(picture);
  for (const held of [photo, chosen?.sitter]) held?.free();
  [photo, chosen] = [opened, undefined];
  return photo.thumbnails(thumbnailSide);
}

/**
 * @param {Blob} file
 * @param {number} side
 * @param {boolean} lowMemory
 * @returns {Promise<ImageData>} the photo, small, on which to mark a face
 */
export async function wholePhoto(file, side, lowMemory) {
  const picture = await readPicture(file, bindings, lowMemory);
  const small = picture.preview(side);
  picture.free();
  return small;
}

/**
 * Takes one face of the open photo as the one to age.
 * @param {number} face from 1
 * @param {number} screenSide the most pixels that the screen shows along a portrait's longer side
 * @param {boolean} isComposite whether the face is no real child's
 * @returns {Promise<{ originals: Record<"head" | "face", ImageData>, advice: Rust.Words[] }>}
 */
export async function choose(face, screenSide, isComposite) {
  // First, so that a face that can't be placed is never answered with the one before it.
  chosen?.sitter.free();
  chosen = undefined;
  const sitter = await engine.choose(photo, face);
  chosen = { sitter, screenSide, isComposite };
  const originals = { head: sitter.original("head", screenSide), face: sitter.original("face", screenSide) };
  return { originals, advice: sitter.advice() };
}

/**
 * @param {Rust.Offer[]} offers
 * @returns {number | undefined} the place of the photo to start from
 */
export function bestStart(offers) {
  return bindings.bestStart(offers);
}

/**
 * @param {Rust.WrittenAges} written
 * @returns {Partial<Rust.ReadAges> & { refusal?: Rust.Words }}
 */
export function readAges(written) {
  try {
    return engine.readAges(written);
  } catch (thrown) {
    const { code, words } = Object(thrown);
    if (code !== "refused") throw thrown;
    return { refusal: words };
  }
}

/**
 * @param {Rust.WrittenAges[]} photos
 * @returns {Rust.AgeToday | undefined}
 */
export function ageToday(photos) {
  return engine.ageToday(photos);
}

/**
 * @param {Rust.Look} look
 * @returns {Promise<{ picture: ImageData, from: number, doubt: number | undefined }>} the estimate at screen size, the
 *   photo's age as a caption gives it, and the apparent age if the given one is very unlikely
 */
export function preview(look) {
  return withEstimate({ ...look, within: chosen?.screenSide }, (estimate, sitter) => ({
    picture: estimate.picture(),
    from: estimate.captionedAge(),
    doubt: engine.doubt(sitter, look.aging.from),
  }));
}

/**
 * @param {Rust.Look} look
 * @returns {Promise<Blob>} the original beside the estimate, captioned, at the photo's own resolution
 */
export function comparison(look) {
  return withEstimate(look, (estimate) => blobOf(estimate.comparison(), "image/png"));
}

/**
 * @param {Rust.PosterOrder} order
 * @returns {Rust.PosterReading}
 */
export function readPoster(order) {
  return engine.readPoster(order);
}

/**
 * @param {Rust.Look} look
 * @param {Rust.PosterOrder} order
 * @param {ArtworkFiles} files
 * @returns {Promise<Blob>}
 */
export async function poster(look, order, files) {
  const artwork = await readArtwork(files, bindings);
  const type = ["a4", "letter"].includes(order.format) ? "application/pdf" : "image/jpeg";
  return withEstimate(look, (estimate) => blobOf(estimate.poster(order, artwork), type));
}

/**
 * @template T
 * @param {Rust.Look} look
 * @param {(estimate: Rust.Estimate, sitter: Rust.Sitter) => T} use
 * @returns {Promise<T>}
 */
async function withEstimate(look, use) {
  if (!chosen) throw new Error("no face is chosen");
  const estimate = await engine.estimate(chosen.sitter, look);
  try {
    if (chosen.isComposite) estimate.markComposite();
    return use(estimate, chosen.sitter);
  } finally {
    estimate.free();
  }
}
