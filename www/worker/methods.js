// What a page can ask of the worker. The photo stays here; only pictures to show go back.

/** @import { Ager, FaceFinder, OpenPhoto, Sitter } from "./bindings.js" */
/** @import { AgeRange, Aging, DeviceKind } from "./protocol.js" */
import { Failure } from "../common/failure.js";
import { Downloads, failAs, fetchIndex } from "./assets.js";
import { equipCasework } from "./casework.js";
import { bestDevice, startEngine } from "./engine.js";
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

/**
 * Loads the engine and the models. It comes before any other call.
 * @param {{ device: DeviceKind | undefined, refetch: boolean }} options `refetch` passes over the browser's cache
 * @returns {Promise<{ device: DeviceKind, from: AgeRange, to: AgeRange }>}
 */
export async function start({ device, refetch }) {
  const needs = ["WebAssembly", "DecompressionStream", "OffscreenCanvas"];
  if (!needs.every((feature) => feature in self)) throw new Failure("old-browser");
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
  return { device: kind, from: ager.sourceAges(), to: ager.targetAges() };
}

/**
 * Finds the faces in a photo. If that fails, the photo before it stays open.
 * @param {Blob} file
 * @param {number} thumbnailSide
 * @returns {Promise<ImageData[]>} a thumbnail of each face, largest first
 */
export async function open(file, thumbnailSide) {
  const bytes = await file.arrayBuffer().catch(failAs("unreadable-file"));
  const opened = await finder.open(new Uint8Array(bytes));
  photo?.free();
  photo = opened;
  return photo.thumbnails(thumbnailSide);
}

/**
 * Takes one face of the open photo as the one to age.
 * @param {number} face
 * @param {number} screenSide the most pixels that the screen shows along a portrait's longer side
 * @returns {Promise<ImageData>} the portrait
 */
export async function choose(face, screenSide) {
  const chosen = await ager.study(photo, face, screenSide);
  sitter?.free();
  sitter = chosen;
  return sitter.original();
}

/**
 * @param {Aging} aging
 * @returns {Promise<ImageData>} the estimate, at screen size
 */
export function preview(aging) {
  return ager.preview(sitter, aging);
}

/**
 * @param {Aging} aging
 * @returns {Promise<Blob>} the original beside the estimate, captioned, at the photo's own resolution
 */
export async function comparison(aging) {
  const png = /** @type {Uint8Array<ArrayBuffer>} */ (await ager.comparison(sitter, aging));
  return new Blob([png], { type: "image/png" });
}
