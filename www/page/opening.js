// From a file to the face to age: found, picked among several, or marked by hand.

/** @import { Marks } from "../worker/bindings.js" */
import { element } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { ask, isReady, isShortOfMemory, step } from "../common/session.js";
import { showActivity } from "../common/status.js";
import { forgetAge, setAges } from "./ages.js";
import { forgetPhotoDate } from "./dates.js";
import { forgetSitter, showSitter } from "./estimate.js";
import { offerFaces } from "./face-picker.js";
import { closeMarking, setUpMarking, showMarking } from "./marking.js";
import { EXAMPLE } from "./photo-input.js";

/** @typedef {{ file: File, marks?: Marks, face?: number }} Source */

/** Longer sides, in pixels, of what the screen shows. Only saving works at the photo's own size. */
const THUMBNAIL_SIDE = 192;
const SCREEN_SIDE = 640;
const MARKING_SIDE = 1600;

/** @type {Source | undefined} What to open again if the worker has to restart. */
let source;
/** @type {File | undefined} The photo that the ages were given for. */
let shown;
/** @type {File | undefined} The last photo in which no face was found. */
let faceless;
/** Lasts until the worker opens another photo. */
const opened = new Latest();

export function setUpOpening() {
  setUpMarking();
  element("offer-marking", HTMLElement).addEventListener("click", () => mark(faceless));
  element("mark-instead", HTMLElement).addEventListener("click", () => mark(shown));
}

/** @param {File} file */
export function openPhoto(file) {
  if (!isReady()) showActivity("photo-waiting");
  step("photo-searching", () => open({ file }));
}

export async function reopenPhoto() {
  if (!source) return;
  showActivity("photo-studying");
  await open(source);
}

/** @param {Source} wanted */
async function open(wanted) {
  const { file, marks } = wanted;
  const thumbnails = await ask("open", file, THUMBNAIL_SIDE, { marks, lowMemory: isShortOfMemory() }).catch(
    (failure) => {
      if (failure.fatal) source = wanted;
      if (failure.code === "no-face") faceless = file;
      throw failure;
    },
  );
  const isNew = file !== shown;
  if (isNew) {
    forgetPhotoDate();
    forgetAge();
  }
  // With less memory the photo is read smaller, and its faces may be counted differently.
  const kept = wanted.face !== undefined && element("face-list", HTMLElement).children.length === thumbnails.length;
  const face = thumbnails.length === 1 ? 0 : kept ? wanted.face : undefined;
  [source, shown] = [wanted, file];
  closeMarking();
  showSitter(undefined);
  element("example-credit", HTMLElement).hidden = file.name !== EXAMPLE.name;
  if (isNew && file.name === EXAMPLE.name) setAges(EXAMPLE);
  const signal = opened.renew();
  offerFaces(thumbnails, face, (picked) => step("photo-studying", () => choose(wanted, picked), { signal }));
  if (face !== undefined) await choose(wanted, face);
  document.body.classList.add("has-photo");
  element("studio", HTMLElement).hidden = false;
  // The button that was pressed is gone, so a keyboard or a screen reader carries on from here.
  if (!kept) element("studio", HTMLElement).focus({ preventScroll: true });
}

/**
 * @param {Source} from
 * @param {number} face
 */
async function choose(from, face) {
  from.face = face;
  forgetSitter();
  showSitter(await ask("choose", face + 1, SCREEN_SIDE));
}

/** @param {File | undefined} file */
function mark(file) {
  if (!file) return;
  step("photo-studying", async () => {
    const picture = await ask("wholePhoto", file, MARKING_SIDE, isShortOfMemory());
    showMarking(picture, (marks) => step("photo-studying", () => open({ file, marks })));
  });
}
