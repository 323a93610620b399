// The photos of one child, and which of them the estimate starts from. They are never blended.

/** @import { Photo } from "./photo.js" */
/** @import { RowActions } from "./photo-row.js" */
import { element } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { ask, enqueue, step } from "../common/session.js";
import { phrase } from "../common/text.js";
import { say } from "../common/words.js";
import { readAgeToday } from "./age-now.js";
import { onBirth, readBirth } from "./birth.js";
import { showSitter } from "./estimate.js";
import { goToNext, pointOut } from "./guide.js";
import { PhotoRow } from "./photo-row.js";

export const MOST_PHOTOS = 10;

const list = element("photos", HTMLElement);
const started = element("started", HTMLElement);
const letPageChoose = element("start-best", HTMLElement);
const markButton = element("mark-instead", HTMLElement);
const settling = new Latest();

/** @type {RowActions} */
let actions;
/** @type {PhotoRow[]} */
let rows = [];
/** @type {PhotoRow | undefined} */
let start;
/** @type {PhotoRow | undefined} The user's own choice. */
let preferred;

/** @param {Pick<RowActions, "mark" | "pickFace">} given what may lead to another child */
export function setUpAlbum({ mark, pickFace }) {
  actions = { aged: settleSoon, pickFace, startFrom, mark, remove };
  onBirth(settleSoon);
  list.addEventListener("keydown", ({ key, target }) => {
    if (key !== "Enter" || !(target instanceof HTMLInputElement)) return;
    // In the queue, so that what was typed has been read.
    enqueue(async () => void (document.activeElement === target && goToNext()));
  });
  markButton.addEventListener("click", () => {
    const row = start ?? rows[0];
    if (row) mark(row);
  });
  letPageChoose.addEventListener("click", () => {
    startFrom(undefined);
    started.focus();
  });
}

/** @returns {number} */
export function photoCount() {
  return rows.length;
}

export function emptyAlbum() {
  [rows, start, preferred] = [[], undefined, undefined];
  list.replaceChildren();
  showSitter(undefined);
}

/**
 * @param {Photo[]} photos
 * @returns {PhotoRow[]}
 */
export function addPhotos(photos) {
  const added = photos.map((photo) => new PhotoRow(photo, actions));
  rows.push(...added);
  list.append(...added.map(({ node }) => node));
  showRows();
  return added;
}

/** Reads every age, and shows the photo to start from. Only for work in the queue. */
export async function settle() {
  const born = await readBirth();
  for (const { age, photo } of rows) {
    await age.read(born);
    if (photo.face !== undefined && photo.flaws === undefined && !photo.failure) await photo.sit();
  }
  await readAgeToday(rows.map(({ age }) => ({ born, ...age.written })));
  // A photo that fails now, as when its file has gone, drops out of the next round.
  let row, sitter;
  do {
    row = await chooseStart();
    if (row !== start && rows.length > 1) say(started, phrase("photo-studying"));
    sitter = await row?.photo.sit();
  } while (row && !sitter);
  start = row;
  showSitter(sitter, row?.age);
  showRows();
}

/** @returns {Promise<PhotoRow | undefined>} */
async function chooseStart() {
  const usable = rows.filter(({ photo }) => photo.flaws !== undefined);
  if (preferred && usable.includes(preferred)) return preferred;
  const dated = usable.flatMap((row) => {
    const [age, flaws] = [row.age.years, row.photo.flaws];
    return age === undefined || flaws === undefined ? [] : [{ row, offer: { age, flaws } }];
  });
  const offers = dated.map(({ offer }) => offer);
  const best = await ask("bestStart", offers);
  // Until a photo has an age, there is only an original to show.
  return dated[best ?? -1]?.row ?? usable.find((row) => row === start) ?? usable[0];
}

function showRows() {
  const isSeveral = rows.length > 1;
  element("facts", HTMLElement).classList.toggle("several", isSeveral);
  rows.forEach((row, place) => row.show(place + 1, row === start));
  pointOut(rows.map((row) => row.need).find(Boolean));
  say(markButton, phrase((start ?? rows[0])?.photo.marks ? "mark-again" : "mark-instead"));
  letPageChoose.hidden = !isSeveral || !start || start !== preferred;
  if (!isSeveral || !start) return say(started, "");
  const isUndecided = rows.some(({ age, photo }) => age.years === undefined && photo.flaws !== undefined);
  const why = start === preferred ? "start-yours" : isUndecided ? "start-undecided" : "start-best";
  say(started, phrase(why, { number: rows.indexOf(start) + 1 }));
}

function settleSoon() {
  enqueue(settle, { signal: settling.renew() });
}

/** @param {PhotoRow | undefined} row nothing leaves the choice to the page */
function startFrom(row) {
  preferred = row;
  settleSoon();
}

/** @param {PhotoRow} row */
function remove(row) {
  step(undefined, async () => {
    if (rows.length < 2 || !rows.includes(row)) return;
    rows = rows.filter((other) => other !== row);
    row.node.remove();
    if (row === preferred) preferred = undefined;
    element("add-photo", HTMLElement).focus();
    await settle();
  });
}
