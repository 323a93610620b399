// From files to the photos of a child: another child's in place of these, more of the same child, or another face.

/** @import { Marks } from "../worker/bindings.js" */
/** @import { PhotoRow } from "./photo-row.js" */
import { element } from "../common/dom.js";
import { Failure } from "../common/failure.js";
import { answer } from "../common/question.js";
import { ask, isReady, isShortOfMemory, step } from "../common/session.js";
import { showActivity, showProblem, wordsFor } from "../common/status.js";
import { phrase } from "../common/text.js";
import { isolated } from "../common/values.js";
import { joined } from "../common/words.js";
import { setTarget } from "./ages.js";
import { MOST_PHOTOS, addPhotos, emptyAlbum, photoCount, setUpAlbum, settle } from "./album.js";
import { goToNext, goToStudio } from "./guide.js";
import { closeMarking, setUpMarking, showMarking } from "./marking.js";
import { EXAMPLE, isExample } from "./photo-input.js";
import { Photo } from "./photo.js";
import { closePoster } from "./poster.js";

/** The longer side, in pixels, of the photo on which a face is marked. */
const MARKING_SIDE = 2048;

const studio = element("studio", HTMLElement);

/** @type {(() => Promise<void>) | undefined} What to do again once a worker that stopped has been replaced. */
let unfinished;
/** @type {Photo | undefined} One in which no face was found, and which is in no list. */
let faceless;

export function setUpOpening() {
  setUpMarking();
  setUpAlbum({ mark: (row) => mark(row.photo, row), pickFace });
  element("offer-marking", HTMLElement).addEventListener("click", () => faceless && mark(faceless));
}

/**
 * @param {File[]} files
 * @param {boolean} isSameChild whether they join the photos that are open
 */
export function openPhotos(files, isSameChild) {
  if (!isReady()) showActivity("photo-waiting");
  step("photo-searching", () => resumably(() => open(files, isSameChild)));
}

export async function reopenPhotos() {
  const work = unfinished;
  unfinished = undefined;
  if (!work && photoCount() === 0) return;
  showActivity("photo-studying");
  await (work ? resumably(work) : settle());
}

/** @param {() => Promise<void>} work */
async function resumably(work) {
  await work().catch((thrown) => {
    if (Failure.from(thrown).fatal) unfinished = work;
    throw thrown;
  });
}

/**
 * @param {File[]} files
 * @param {boolean} isSameChild
 */
async function open(files, isSameChild) {
  const room = MOST_PHOTOS - (isSameChild ? photoCount() : 0);
  /** @type {[Photo[], Photo[]]} */
  const [tried, kept] = [[], []];
  for (const file of files) {
    if (kept.length === room) break;
    if (files.length > 1) showActivity("photos-searching", { number: tried.length + 1, count: files.length });
    const photo = new Photo(file);
    await photo.sit();
    tried.push(photo);
    if (!photo.failure || photo.needsMarks) kept.push(photo);
  }
  // One child's photos give way only to a face.
  const listed = isSameChild || kept.some(({ thumbnails }) => thumbnails.length > 0) ? kept : [];
  if (listed.length === 0) await settle();
  else if (isSameChild) await addToChild(listed);
  else await startChild(listed);
  refuse(
    tried.filter((photo) => !listed.includes(photo)),
    files.slice(tried.length),
    files.length > 1 || isSameChild,
  );
}

/** @param {Photo[]} photos */
async function addToChild(photos) {
  const [first] = addPhotos(photos);
  closeMarking();
  first?.focus();
  // They are in the list now, so a new worker must not add them again.
  await settle().catch(unlessFatal);
}

/** @param {Photo[]} photos */
async function startChild(photos) {
  // Nothing that was said of one child may end up under another's picture.
  element("facts", HTMLFormElement).reset();
  closePoster();
  emptyAlbum();
  setTarget();
  const [first] = addPhotos(photos);
  const showsExample = !!first && isExample(first.photo.file);
  studio.classList.toggle("example", showsExample);
  if (showsExample) {
    first.age.field.value = String(EXAMPLE.age);
    element(`sex-${EXAMPLE.sex}`, HTMLInputElement).checked = true;
  }
  await settle();
  showStudio();
}

/** @param {unknown} thrown the session has already reported a fatal one */
function unlessFatal(thrown) {
  if (!Failure.from(thrown).fatal) throw thrown;
}

function showStudio() {
  closeMarking();
  document.body.classList.add("has-photo");
  studio.hidden = false;
  // The button that was pressed is gone, so a keyboard or a screen reader carries on from here.
  goToStudio();
}

/**
 * Throws about the files that were left out, if any were.
 * @param {Photo[]} failed
 * @param {File[]} surplus
 * @param {boolean} needsNames
 */
function refuse(failed, surplus, needsNames) {
  faceless = failed.find(({ needsMarks }) => needsMarks);
  const causes = failed.flatMap(({ file, failure }) => {
    if (!failure) return [];
    return needsNames
      ? phrase("photos-failed", { file: isolated(file.name), cause: wordsFor(failure) })
      : wordsFor(failure);
  });
  if (surplus[0]) causes.push(phrase("photos-too-many", { limit: MOST_PHOTOS, file: isolated(surplus[0].name) }));
  if (causes.length > 0) throw new Failure(faceless ? "no-face" : "refused", joined(causes, "\n"));
}

/**
 * @param {PhotoRow} row
 * @param {number} face
 */
async function pickFace(row, face) {
  const { photo } = row;
  if (face === photo.face) return;
  const whose = photo.face === undefined ? "same" : await whoseFace();
  if (!whose) return;
  step("photo-studying", async () => {
    photo.pick(face);
    if (whose === "other") return startChild([photo]);
    await settle();
    // Unless the user has gone on by themselves. Safari gives a pressed button no focus.
    if (!document.activeElement?.matches(".faces button, #studio, body")) return;
    goToStudio();
    goToNext();
  });
}

/**
 * Brothers and sisters share photos, so another face in one must not inherit what was said of the first.
 * @returns {Promise<"same" | "other" | undefined>} nothing if the user cancels
 */
async function whoseFace() {
  const fields = [...document.querySelectorAll("input")].filter((field) => field.matches("#facts *, #poster *"));
  const isSaid = fields.some(({ type, name, checked, value }) =>
    type === "radio" ? checked && name === "sex" : value,
  );
  if (!isSaid && photoCount() === 1) return "same";
  const choice = await answer(phrase("whose-question"), "whose-keep", "photo-another");
  return choice && (choice === "whose-keep" ? "same" : "other");
}

/**
 * @param {Photo} photo
 * @param {PhotoRow} [row] its place in the list, if it has one
 */
function mark({ file, failure }, row) {
  const opener = document.activeElement;
  const use = async (/** @type {Marks} */ marks) => {
    // Only a photo whose face could be used has a child to be confused with.
    const whose = row?.photo.flaws === undefined ? "same" : await whoseFace();
    const work = () => useMarked(new Photo(file, marks), whose === "same" ? row : undefined);
    if (whose) step("photo-studying", () => resumably(work), { problem: element("mark-problem", HTMLElement) });
  };
  const cancelled = () => {
    // Its message has the only button that leads back to a photo that is in no list.
    if (failure && faceless?.file === file) showProblem(failure);
    if (opener instanceof HTMLElement) opener.focus();
  };
  step("photo-studying", async () => {
    showMarking(file, await ask("wholePhoto", file, MARKING_SIDE, isShortOfMemory()), { use, cancelled });
  });
}

/**
 * @param {Photo} photo
 * @param {PhotoRow | undefined} row nothing starts another child
 */
async function useMarked(photo, row) {
  await photo.sit();
  if (row && !photo.failure) row.photo = photo;
  if (!row && !photo.failure) return startChild([photo]);
  await settle();
  if (photo.failure) throw photo.failure;
  showStudio();
}
