// What a page can ask of the worker. The photo stays here; only pictures to show go back.

/** @import { Ager, FaceFinder, OpenPhoto, Sitter } from "./bindings.js" */
/** @import { AgeRange, DeviceKind, Framing, Look, Marks, Notice, Paper } from "./protocol.js" */
import { Failure } from "../common/failure.js";
import { Downloads, fetchIndex } from "./assets.js";
import { equipCasework, tools } from "./casework.js";
import { bestDevice, startEngine } from "./engine.js";
import { readPicture } from "./pictures.js";
import { post } from "./post.js";

export * from "./cases.js";

/** @type {FaceFinder} */
let finder;
/** @type {Ager} */
let ager;
/** @type {OpenPhoto} */
let photo;
/** @type {Sitter} */
let sitter;
let settings = { language: "en", lowMemory: false };

/**
 * Loads the engine and the models. It comes before any other call.
 * @param {{ device: DeviceKind | undefined, refetch: boolean, language?: string, lowMemory?: boolean }} options
 *   `refetch` passes over the browser's cache
 * @returns {Promise<{ device: DeviceKind, from: AgeRange, to: AgeRange, release: string }>}
 */
export async function start({ device, refetch, language = "en", lowMemory = false }) {
  settings = { language, lowMemory };
  const needs = ["WebAssembly", "DecompressionStream", "OffscreenCanvas"];
  if (!needs.every((name) => name in self)) throw new Failure("old-browser");
  const [index, wanted] = await Promise.all([fetchIndex(), device ?? bestDevice()]);
  const downloads = new Downloads((progress) => post({ progress }), refetch ? "reload" : "default");
  const [{ kind, bindings, backend }, detector, matcher, fam, generator] = await Promise.all([
    startEngine(wanted, index, downloads),
    downloads.unpack(index.models.detector),
    downloads.unpack(index.models.matcher),
    downloads.unpack(index.models.fam),
    downloads.unpack(index.models.generator),
  ]);
  finder = new bindings.FaceFinder(detector, backend);
  ager = new bindings.Ager(matcher, fam, generator, backend);
  equipCasework({ bindings, finder, ager });
  return { device: kind, from: ager.sourceAges(), to: ager.targetAges(), release: index.release };
}

/**
 * Finds the faces in a photo. If that fails, the photo before it stays open.
 * @param {Blob} file
 * @param {number} thumbnailSide
 * @param {Marks} [marks] the one face, in place of a search
 * @returns {Promise<ImageData[]>} a thumbnail of each face, largest first
 */
export async function open(file, thumbnailSide, marks) {
  const picture = await readPicture(file, tools.bindings, settings.lowMemory);
  const opened = marks
    ? tools.bindings.OpenPhoto.marked(picture, marks, settings.language)
    : await finder.open(picture);
  photo?.free();
  photo = opened;
  return photo.thumbnails(thumbnailSide);
}

/**
 * @param {Blob} file
 * @param {number} side
 * @returns {Promise<ImageData>} the photo, small, on which to mark a face
 */
export async function wholePhoto(file, side) {
  const picture = await readPicture(file, tools.bindings, settings.lowMemory);
  const small = picture.preview(side);
  picture.free();
  return small;
}

/**
 * @param {number} face of the open photo
 * @returns {Promise<Float32Array>} what the matcher makes of it, at length 1
 */
export function feature(face) {
  return ager.feature(photo, face);
}

/**
 * Takes one face of the open photo as the one to age.
 * @param {number} face
 * @param {number} screenSide the most pixels that the screen shows along a portrait's longer side
 * @returns {Promise<{ originals: Record<Framing, ImageData>, advice: string[] }>}
 */
export async function choose(face, screenSide) {
  const chosen = await ager.study(photo, face, screenSide);
  sitter?.free();
  sitter = chosen;
  const originals = { head: sitter.original("head"), face: sitter.original("face") };
  return { originals, advice: sitter.advice(settings.language) };
}

/**
 * @param {string} born in ISO form, as is `day`
 * @param {string} day
 * @returns {number}
 */
export function ageOn(born, day) {
  return tools.bindings.ageOn(born, day, settings.language);
}

/**
 * @param {string} born
 * @param {string} today
 * @returns {{ now: number, target: number }} in whole years; `target` is the nearest age that can be drawn
 */
export function ageToday(born, today) {
  const now = Math.floor(ageOn(born, today));
  return { now, target: ager.nearestTarget(now) };
}

/**
 * @param {Look} look
 * @returns {Promise<{ picture: ImageData, framing: Framing, doubt: number | undefined }>} the estimate at screen
 *   size, and the apparent age if the given one is very unlikely
 */
export async function preview(look) {
  const framing = framingOf(look);
  return {
    picture: await ager.preview(sitter, look.aging, framing),
    framing,
    doubt: ager.doubt(sitter, look.aging.from),
  };
}

/**
 * @param {Look} look
 * @returns {Promise<Blob>} the original beside the estimate, captioned, at the photo's own resolution
 */
export async function comparison(look) {
  const png = await ager.comparison(sitter, look.aging, framingOf(look), settings.language);
  return new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (png)], { type: "image/png" });
}

/**
 * @param {Look} look
 * @param {{ notice: Notice, paper: Paper | undefined, language: string }} order
 * @returns {Promise<Blob>} a PDF, or without a paper size a JPEG
 */
export async function poster(look, order) {
  const file = await ager.poster(sitter, look.aging, framingOf(look), order, settings.language);
  const type = order.paper ? "application/pdf" : "image/jpeg";
  return new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (file)], { type });
}

/**
 * @param {Look} look
 * @returns {Framing}
 */
function framingOf({ aging, framing }) {
  return framing ?? tools.bindings.Ager.suitedFraming(aging);
}
