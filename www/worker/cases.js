// What the caseworkers' page can ask of the worker.

/** @import * as Rust from "./bindings.js" */
/** @import { ArtworkFiles } from "./pictures.js" */
import { bindings, engine } from "./engine.js";
import { blobOf, bytesOf } from "./files.js";
import { needed } from "./needed.js";
import { gallery, holdGallery } from "./opened.js";
import { photoBytes, readArtwork } from "./pictures.js";

/** Enough of a file to tell whether it is encrypted. */
const HEADER_BYTES = 256;
/** About a second's work. */
const UPDATED_AT_ONCE = 8;

/** @type {Rust.Sheet | undefined} */
let sheet;
/** @type {Rust.Archive | undefined} */
let posters;

export function newGallery() {
  replace(new bindings.Gallery(engine));
}

/**
 * @param {Blob} file
 * @returns {Promise<boolean>}
 */
export async function isLocked(file) {
  return bindings.Gallery.isEncrypted(await bytesOf(file.slice(0, HEADER_BYTES)));
}

/**
 * @param {Blob} file
 * @param {string | undefined} passphrase
 */
export async function openGallery(file, passphrase) {
  replace(await bindings.Gallery.read(await bytesOf(file), passphrase, engine));
}

/**
 * @param {Blob} file
 * @param {string | undefined} passphrase
 * @returns {Promise<Rust.Merged>}
 */
export async function mergeGallery(file, passphrase) {
  return gallery.merge(await bindings.Gallery.read(await bytesOf(file), passphrase, engine));
}

/**
 * @param {string | undefined} passphrase
 * @returns {Blob}
 */
export function saveGallery(passphrase) {
  return blobOf(gallery.write(passphrase), "application/octet-stream");
}

/** @returns {number} how many photos an earlier release read */
export function countOutdated() {
  return gallery.outdated();
}

/** @returns {Promise<number>} how many are still outdated */
export async function updateSome() {
  await gallery.update(UPDATED_AT_ONCE, engine);
  return gallery.outdated();
}

/** @returns {Uint8Array} not locked, and so not a Blob, which a browser may move to the disk */
export function copyGallery() {
  return gallery.write(undefined);
}

/** @param {Uint8Array} copy */
export async function restoreGallery(copy) {
  replace(await bindings.Gallery.read(copy, undefined, engine));
}

/**
 * @param {Blob} file a sheet
 * @param {Rust.SheetReading} reading
 * @returns {Promise<Rust.SheetPreview>}
 */
export async function previewSheet(file, reading) {
  const read = new bindings.Sheet(await bytesOf(file), reading);
  const preview = read.preview();
  read.free();
  return preview;
}

/**
 * @param {Blob} file
 * @param {Rust.SheetReading} reading
 * @param {{ sheet: string, chosen: string[] }} paths the sheet's own, and those of all the files chosen with it
 * @returns {Promise<Rust.SheetRow[]>}
 */
export async function readSheet(file, reading, paths) {
  // If this one fails, its rows must not be taken from the sheet before.
  sheet?.free();
  sheet = undefined;
  sheet = new bindings.Sheet(await bytesOf(file), reading);
  return sheet.rows(paths.chosen, paths.sheet);
}

/**
 * @param {number} row of the sheet last read
 * @returns {Rust.Fields}
 */
export function rowFields(row) {
  return needed(sheet).fields(row);
}

/**
 * @param {number} row of the sheet last read
 * @param {Blob | undefined} photo
 * @returns {Promise<Rust.Addition>}
 */
export async function addRow(row, photo) {
  return gallery.addRow(needed(sheet), row, photo && (await photoBytes(photo, bindings)), engine);
}

/**
 * @param {Rust.Fields} fields
 * @param {Blob | undefined} photo
 * @returns {Promise<Rust.Addition>}
 */
export async function addFromForm(fields, photo) {
  return gallery.addFromForm(fields, photo && (await photoBytes(photo, bindings)), engine);
}

/**
 * @param {Rust.Filter} filter
 * @param {number} first
 * @param {number} count
 * @returns {Rust.Listing}
 */
export function listCases(filter, first, count) {
  return gallery.list(filter, first, count);
}

/**
 * @param {Rust.Filter} filter
 * @returns {string[]}
 */
export function caseNumbers(filter) {
  return gallery.numbers(filter);
}

/**
 * @param {string} id
 * @param {Rust.CasePosterOrder} order
 * @param {ArtworkFiles} files
 * @returns {Promise<boolean>} whether it shows an estimate
 */
export async function addPoster(id, order, files) {
  const artwork = await readArtwork(files, bindings);
  return gallery.poster(id, order, artwork, (posters ??= new bindings.Archive()), engine);
}

/** @returns {Blob} the posters that were added since it was last asked for */
export function takePosters() {
  const archive = needed(posters);
  posters = undefined;
  return blobOf(archive.finish(), "application/zip");
}

/** @param {string[]} ids */
export function noteEstimates(ids) {
  gallery.noteEstimates(ids);
}

/**
 * @param {string[]} ids
 * @returns {Blob}
 */
export function exportCases(ids) {
  return blobOf(gallery.exportCases(ids), "application/zip");
}

/**
 * @param {string[]} ids
 * @param {boolean} withNotes
 * @param {string} passphrase
 * @returns {Blob}
 */
export function partnersFile(ids, withNotes, passphrase) {
  return blobOf(gallery.partnersFile(ids, withNotes, passphrase), "application/octet-stream");
}

/**
 * @param {string} id
 * @returns {Rust.CaseView}
 */
export function showCase(id) {
  return gallery.show(id);
}

/**
 * @param {string} id
 * @param {Rust.Correction} correction
 */
export function correctCase(id, correction) {
  gallery.correct(id, correction);
}

/** @param {string} id */
export function removeCase(id) {
  gallery.remove(id);
}

/** @param {Rust.Gallery} next */
function replace(next) {
  holdGallery(next);
  sheet?.free();
  sheet = undefined;
}
