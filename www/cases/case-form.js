// Adds one photo, to a new case or to one that is there, or a case that has no photo yet.

/** @import { Words } from "../common/words.js" */
import { element } from "../common/dom.js";
import { answer } from "../common/question.js";
import { step } from "../common/session.js";
import { phrase } from "../common/text.js";
import { isolated } from "../common/values.js";
import { say } from "../common/words.js";
import { ChosenPhotos } from "./chosen-photos.js";
import { announce, events } from "./events.js";
import { record } from "./journal.js";
import { fillForm, formValues, onFiles, onSubmit, showNotes } from "./parts.js";

const form = element("case-form", HTMLFormElement);
const problem = element("form-problem", HTMLElement);
const photo = new ChosenPhotos("form-photo", () => showOutcome("", []), mayChangeFace);

/** Whether the text stood beside a photo, and so may be about another child than the next one shows. */
let hadPhoto = false;

export function setUpCaseForm() {
  onFiles("pick-photo", "form-file", choose);
  form.addEventListener("input", () => announce("typed"));
  for (const name of ["typed", "edited"]) events.addEventListener(name, showFields);
  onSubmit(form, async () => {
    // The work may have to wait its turn, and what is typed meanwhile would be about the next child.
    form.inert = true;
    await step("form-working", add, { problem });
    form.inert = false;
    element("pick-photo", HTMLElement).focus({ preventScroll: true });
  });
}

/** A relative's photo says nothing of the child's name, sex or dates. */
function showFields() {
  const isRelatives = !!formValues(form).relation;
  for (const name of ["born", "taken", "name", "sex"]) {
    form.querySelector(`[name="${name}"]`)?.closest("label")?.toggleAttribute("hidden", isRelatives);
  }
  element("form-dates", HTMLElement).hidden = isRelatives;
  element("form-relative", HTMLElement).hidden = !isRelatives;
}

/** @returns {Record<string, string> | undefined} what is typed and not yet added, if anything */
export function typedCase() {
  const values = formValues(form);
  return Object.values(values).some((value) => value.trim()) ? values : undefined;
}

/** @param {Record<string, string>} values */
export function resumeCase(values) {
  fillForm(form, values);
}

/** @param {File[]} files */
async function choose(files) {
  if (hadPhoto && !(await mayChangeFace())) return;
  const take = async () => {
    photo.clear();
    await photo.add(files);
    hadPhoto = true;
  };
  step("photo-searching", take, { problem });
}

/** @returns {Promise<boolean>} false if the user cancels */
async function mayChangeFace() {
  if (!typedCase()) return true;
  const choice = await answer(phrase("whose-question"), "whose-keep", "photo-another");
  if (choice === "photo-another") {
    form.reset();
    announce("typed");
  }
  return !!choice;
}

async function add() {
  const typed = formValues(form);
  // What is typed of a photo shows that one was meant to be chosen.
  const [chosen] = photo.count > 0 || typed.age || typed.taken || typed.relation ? photo.faces() : [];
  const picked = { photo: chosen?.file.name ?? "", face: String(chosen?.face ?? "") };
  const added = await record("addFromForm", { ...typed, ...picked }, chosen?.file);
  form.reset();
  photo.clear();
  hadPhoto = false;
  showOutcome(
    phrase(`form-added-${chosen ? added.what : "photoless"}`, { case: isolated(typed.case ?? "") }),
    added.remarks,
  );
  announce("edited", "changed");
}

/**
 * @param {Words} outcome
 * @param {Words[]} remarks
 */
function showOutcome(outcome, remarks) {
  say(element("form-outcome", HTMLElement), outcome);
  showNotes("form-remarks", remarks);
}
