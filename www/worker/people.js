// What the caseworkers' page can ask about found people. It holds each as bytes, so that they outlast a worker.

/** @import { Words } from "../common/words.js" */
/** @import * as Rust from "./bindings.js" */
import { Failure } from "../common/failure.js";
import { bindings, engine } from "./engine.js";
import { blobOf, bytesOf } from "./files.js";
import { needed } from "./needed.js";
import { gallery } from "./opened.js";
import { photoBytes } from "./pictures.js";

/** @typedef {{ file: File, face: number | undefined }} ChosenFace `face` counts from 1, if the photo has several */
/** @typedef {Uint8Array} Person */
/** @typedef {{ file: string, code: string, words: Words }} Unread */
/** @typedef {"html" | "csv" | "json"} ExportKind */
/** @typedef {"checked" | "kept"} ListName */

/** @type {Rust.Faces | undefined} */
let faces;
/** @type {Rust.Findings | undefined} */
let findings;
/** @type {Partial<Record<ListName, Rust.Inquiries>>} */
const lists = {};

/**
 * Refuses photos of several people.
 * @param {ChosenFace[]} chosen
 * @param {Rust.Guesses} guesses
 * @returns {Promise<{ person: Person | undefined, unread: Unread[] }>} from the photos that can be read
 */
export async function describePerson(chosen, guesses) {
  faces ??= new bindings.Faces();
  faces.begin();
  /** @type {Unread[]} */
  const unread = [];
  for (const { file, face } of chosen) {
    try {
      await faces.add(await photoBytes(file, bindings), face, engine);
    } catch (thrown) {
      const failure = Failure.from(thrown);
      if (failure.fatal) throw thrown;
      unread.push({ file: file.webkitRelativePath || file.name, code: failure.code, words: failure.words });
    }
  }
  const person = unread.length < chosen.length ? faces.person(guesses, engine) : undefined;
  if (person) gallery.tryPerson(person, engine);
  return { person, unread };
}

/**
 * @param {{ file: Blob, path: string } | undefined} sheet
 * @param {string[]} paths of all the files that were chosen
 * @returns {Promise<Rust.Roll>}
 */
export async function listPeople(sheet, paths) {
  return bindings.listPeople(sheet && (await bytesOf(sheet.file)), sheet?.path ?? "", paths);
}

/**
 * @param {Person} person
 * @param {number} top
 * @returns {Rust.Ranking}
 */
export function search(person, top) {
  findings ??= new bindings.Findings();
  return findings.rank(person, top, gallery, engine);
}

/**
 * @param {number} place in the last ranking
 * @returns {Promise<Rust.AgedView | undefined>} nothing if the face can't be placed
 */
export function agedCandidate(place) {
  return needed(findings).aged(place, gallery, engine);
}

/**
 * @param {ListName} list
 * @param {Person[] | undefined} people nothing stands for those that the gallery keeps
 * @param {number} count how many to show
 * @returns {Rust.Overview}
 */
export function searchMany(list, people, count) {
  const inquiries = new bindings.Inquiries(people, gallery, engine);
  lists[list]?.free();
  lists[list] = inquiries;
  return inquiries.overview(count, gallery);
}

/**
 * @param {ListName} list
 * @param {number} place
 * @returns {Person}
 */
export function listedPerson(list, place) {
  return needed(lists[list]?.person(place));
}

/**
 * @param {ListName | undefined} list nothing stands for the last search of one person
 * @param {ExportKind} kind
 * @param {string} name the gallery's
 * @returns {Promise<Blob>}
 */
export async function exportResults(list, kind, name) {
  const results = needed(list ? lists[list] : findings);
  if (kind === "csv") return blobOf(results.csv(), "text/csv");
  if (kind === "json") return new Blob([results.json()], { type: "application/json" });
  return new Blob([await results.report(name, gallery, engine)], { type: "text/html" });
}

/** @param {Person} person */
export function keepPerson(person) {
  gallery.keep(person, engine);
}

/** @param {string} name */
export function forgetPerson(name) {
  gallery.forget(name);
}

/** @returns {Rust.Words[]} what the cases that came since the last call give the people who are kept */
export function newLeads() {
  return gallery.newLeads(engine);
}

/**
 * @param {string} id
 * @param {Person} person
 * @param {string} name the gallery's
 * @returns {Promise<Rust.Review>}
 */
export function review(id, person, name) {
  return gallery.review(id, person, name, engine);
}

/**
 * @param {string} id
 * @param {Person} person is kept too
 * @param {Rust.Ruling} ruling
 */
export function decide(id, person, ruling) {
  gallery.decide(id, person, ruling, engine);
}
