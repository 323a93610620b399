// The form that describes the person who was found.

import { element } from "../common/dom.js";
import { step } from "../common/session.js";
import { format } from "../common/text.js";
import { ChosenPhotos } from "./chosen-photos.js";
import { events } from "./events.js";
import { onFiles, onSubmit } from "./parts.js";
import { clearResults, showResults } from "./results.js";

const OLDEST = 100;
const LIST_LENGTHS = [10, 25, 100];

const form = element("search-form", HTMLFormElement);
const from = element("age-from", HTMLSelectElement);
const to = element("age-to", HTMLSelectElement);
const top = element("top", HTMLSelectElement);
// Results must never stand under another person's photos or age.
const photos = new ChosenPhotos("found-photos", clearResults);

export function setUpSearch() {
  const option = (/** @type {number} */ value) => new Option(format(value), String(value));
  for (const select of [from, to])
    select.append(new Option(), ...Array.from({ length: OLDEST + 1 }, (_, age) => option(age)));
  top.append(...LIST_LENGTHS.map(option));
  onFiles("pick-found", "found-files", addFoundPhotos);
  onSubmit(form, () => step("search-working", search));
  form.addEventListener("change", clearResults);
  events.addEventListener("reset", () => {
    form.reset();
    photos.clear();
  });
}

/** @param {File[]} files */
export function addFoundPhotos(files) {
  step("photo-searching", () => photos.add(files));
}

async function search() {
  const ages = [Number(from.value), Number(to.value || from.value)];
  const question = {
    faces: photos.faces(),
    youngest: Math.min(...ages),
    oldest: Math.max(...ages),
    top: Number(top.value),
  };
  await showResults(question);
}
