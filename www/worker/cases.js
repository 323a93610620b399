// What the caseworkers' page can ask of the worker. The gallery stays here; only what is shown goes back.

/** @import { Findings, Gallery, Sheet } from "./bindings.js" */
/** @import * as Cases from "../cases/types.js" */
import { failAs } from "./assets.js";
import { tools } from "./casework.js";

/** Enough of a file to tell whether it is encrypted. */
const HEADER_BYTES = 256;

/** @type {Gallery} */
let gallery;
/** @type {Sheet | undefined} */
let sheet;
/** @type {Findings | undefined} */
let findings;

/**
 * Sets the language of the engine's messages, and the date by which ages are reckoned.
 * @param {string} language
 * @param {string} today in ISO form
 */
export function localise(language, today) {
  tools.bindings.localise(language, today);
}

/** Also how a gallery is closed: an empty one takes its place. */
export function newGallery() {
  replace(new tools.bindings.Gallery(tools.ager));
}

/**
 * @param {Blob} file
 * @returns {Promise<boolean>}
 */
export async function isLocked(file) {
  return tools.bindings.Gallery.isEncrypted(await bytesOf(file.slice(0, HEADER_BYTES)));
}

/**
 * @param {Blob} file
 * @param {string | undefined} passphrase
 */
export async function openGallery(file, passphrase) {
  replace(await tools.bindings.Gallery.read(await bytesOf(file), passphrase, tools.ager));
}

/**
 * @param {Blob} file
 * @param {string | undefined} passphrase
 * @returns {Promise<Cases.Merged>}
 */
export async function mergeGallery(file, passphrase) {
  return gallery.merge(await tools.bindings.Gallery.read(await bytesOf(file), passphrase, tools.ager));
}

/**
 * @param {string | undefined} passphrase
 * @returns {Blob}
 */
export function saveGallery(passphrase) {
  return blobOf(gallery.write(passphrase), "application/octet-stream");
}

/**
 * @param {Blob} file
 * @param {Cases.DateOrder | undefined} order
 * @returns {Promise<Cases.SheetRow[]>}
 */
export async function readSheet(file, order) {
  // If this one fails, its rows must not be taken from the sheet before.
  sheet?.free();
  sheet = undefined;
  sheet = new tools.bindings.Sheet(await bytesOf(file), order);
  return sheet.rows();
}

/**
 * @param {number} row of the sheet last read
 * @param {Blob} photo
 * @returns {Promise<Cases.Added>}
 */
export async function addRow(row, photo) {
  return gallery.addRow(needed(sheet), row, await bytesOf(photo), tools.finder, tools.ager);
}

/**
 * @param {Record<string, string>} fields named as a sheet's columns are
 * @param {Blob} photo
 * @returns {Promise<Cases.Added>}
 */
export async function addFromForm(fields, photo) {
  return gallery.addFromForm(fields, await bytesOf(photo), tools.finder, tools.ager);
}

/**
 * @param {string} filter
 * @param {number} first
 * @param {number} count
 * @returns {Cases.Listing}
 */
export function listCases(filter, first, count) {
  return gallery.list(filter, first, count);
}

/**
 * @param {string} id
 * @returns {Cases.CaseView}
 */
export function showCase(id) {
  return gallery.show(id);
}

/**
 * @param {string} id
 * @param {Cases.Correction} correction
 */
export function correctCase(id, correction) {
  gallery.correct(id, correction);
}

/**
 * @param {string} id
 * @param {boolean} found
 */
export function setFound(id, found) {
  gallery.setFound(id, found);
}

/** @param {string} id */
export function removeCase(id) {
  gallery.remove(id);
}

/**
 * @param {string} id
 * @param {Cases.Ranking["person"]} person
 * @param {boolean} ruledOut
 */
export function ruleOut(id, person, ruledOut) {
  gallery.ruleOut(id, person, ruledOut);
}

/**
 * @param {Cases.Question} question
 * @returns {Promise<Cases.Ranking>}
 */
export async function search({ faces, youngest, oldest, top }) {
  findings ??= new tools.bindings.Findings();
  findings.begin(youngest, oldest, top);
  for (const { file, face } of faces) await findings.addPhoto(await bytesOf(file), face, tools.finder, tools.ager);
  return findings.rank(gallery, tools.ager);
}

/**
 * @param {number} place in the last ranking
 * @returns {Promise<{ age: number, jpeg: Cases.Jpeg }>}
 */
export function agedCandidate(place) {
  return needed(findings).aged(place, gallery, tools.ager);
}

/**
 * @param {Cases.ExportKind} kind
 * @returns {Promise<Blob>} the last ranking
 */
export async function exportResults(kind) {
  const last = needed(findings);
  if (kind === "csv") return blobOf(last.csv(), "text/csv");
  if (kind === "json") return new Blob([last.json()], { type: "application/json" });
  return new Blob([await last.report(gallery, tools.ager)], { type: "text/html" });
}

/** @param {Gallery} next */
function replace(next) {
  for (const held of [gallery, sheet, findings]) held?.free();
  [gallery, sheet, findings] = [next, undefined, undefined];
}

/**
 * @template T
 * @param {T | undefined} held
 * @returns {T}
 */
function needed(held) {
  // It has a code, so the worker carries on: the call that should have come first failed, and said why.
  return held ?? failAs("unreadable-file")("an earlier step failed");
}

/**
 * @param {Blob} file
 * @returns {Promise<Uint8Array>}
 */
async function bytesOf(file) {
  return new Uint8Array(await file.arrayBuffer().catch(failAs("unreadable-file")));
}

/**
 * @param {Uint8Array} bytes
 * @param {string} type
 * @returns {Blob}
 */
function blobOf(bytes, type) {
  return new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)], { type });
}
