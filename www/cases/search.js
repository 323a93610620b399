// The form that describes the person who was found.

/** @import { Person } from "../worker/people.js" */
import { element } from "../common/dom.js";
import { Failure } from "../common/failure.js";
import { ask, step } from "../common/session.js";
import { phrase } from "../common/text.js";
import { say } from "../common/words.js";
import { chosenAges, offerAges } from "./age-range.js";
import { ChosenPhotos } from "./chosen-photos.js";
import { numberOption, onFiles, onSubmit } from "./parts.js";
import { asked, clearResults, showResults } from "./results.js";
import { showView } from "./views.js";

const LIST_LENGTHS = [10, 25, 100];

const form = element("search-form", HTMLFormElement);
const from = element("age-from", HTMLSelectElement);
const to = element("age-to", HTMLSelectElement);
const name = element("found-name", HTMLInputElement);
const sex = element("found-sex", HTMLSelectElement);
const top = element("top", HTMLSelectElement);
const photos = new ChosenPhotos("found-photos", showPhotos, mayChangeFace);

/** Whether the age was given for photos that came before, even if they have been removed. */
let hadPhotos = false;

export function setUpSearch() {
  offerAges(from, to);
  top.append(...LIST_LENGTHS.map(numberOption));
  onFiles("pick-found", "found-files", startSearch);
  onFiles("pick-more-found", "more-found-files", (files) => step("photo-searching", () => photos.add(files)));
  onSubmit(form, () => step("search-working", search));
  form.addEventListener("change", clearResults);
}

/**
 * Photos are averaged, so they join earlier ones only when the user says that they are of the same person.
 * @param {File[]} files
 */
export function startSearch(files) {
  // At once, or an age that is given while the work waits would go too.
  if (hadPhotos) forgetGuesses();
  step("photo-searching", () => {
    photos.clear();
    showPhotos();
    return photos.add(files);
  });
}

/** @returns {Promise<boolean>} */
async function mayChangeFace() {
  // With other photos, the face is being matched to theirs.
  if (photos.count === 1) forgetGuesses();
  return true;
}

function forgetGuesses() {
  from.value = to.value = sex.value = name.value = "";
  clearResults();
}

function showPhotos() {
  // Results must never stand under another person's photos.
  clearResults();
  hadPhotos ||= photos.count > 0;
  say(element("pick-found", HTMLElement), phrase(photos.count > 0 ? "search-next" : "search-photos"));
  element("pick-more-found", HTMLElement).hidden = photos.count === 0;
}

async function search() {
  // The next person's photos may have come while this waited its turn.
  if (!from.value) return;
  const faces = photos.faces();
  const guesses = { name: name.value.trim() || faces[0].file.name, ages: chosenAges(from, to), sex: sex.value };
  const { signal } = asked;
  const { person, unread } = await ask("describePerson", faces, guesses);
  signal.throwIfAborted();
  if (unread[0]) throw new Failure(unread[0].code, unread[0].words);
  if (person) await showResults(person, Number(top.value));
}

/**
 * Only for work in the queue.
 * @param {Person} person who was described elsewhere
 */
export function searchAgain(person) {
  photos.clear();
  forgetGuesses();
  showPhotos();
  showView("search");
  return showResults(person, Number(top.value));
}
