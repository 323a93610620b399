// Adds one photo, to a new case or to one that is there.

import { element } from "../common/dom.js";
import { step } from "../common/session.js";
import { text } from "../common/text.js";
import { isolated } from "../common/values.js";
import { ChosenPhotos } from "./chosen-photos.js";
import { announce, events } from "./events.js";
import { record } from "./journal.js";
import { formValues, onFiles, onSubmit } from "./parts.js";

const form = element("case-form", HTMLFormElement);
const problem = element("form-problem", HTMLElement);
const outcome = element("form-outcome", HTMLElement);
const photo = new ChosenPhotos("form-photo", () => (outcome.textContent = ""));

export function setUpCaseForm() {
  onFiles("pick-photo", "form-file", (files) => step("photo-searching", () => choose(files), { problem }));
  onSubmit(form, () => step("form-working", add, { problem }));
  events.addEventListener("reset", clear);
}

/** @param {File[]} files */
async function choose(files) {
  photo.clear();
  await photo.add(files);
}

async function add() {
  const [{ file, face }] = photo.faces();
  const typed = formValues(form);
  const added = await record("addFromForm", { ...typed, photo: file.name, face: String(face ?? "") }, file);
  clear();
  outcome.textContent = text(`form-added-${added}`, { case: isolated(typed.case ?? "") });
  announce("edited", "changed");
}

function clear() {
  form.reset();
  photo.clear();
  outcome.textContent = "";
  problem.hidden = true;
}
