// Corrects, closes, reopens or removes one case.

/** @import { Correction, PhotoView } from "../worker/bindings.js" */
import { element, make } from "../common/dom.js";
import { answer } from "../common/question.js";
import { ask, step } from "../common/session.js";
import { phrase } from "../common/text.js";
import { isolated, roughly } from "../common/values.js";
import { say } from "../common/words.js";
import { FormDialog } from "./dialogs.js";
import { announce } from "./events.js";
import { record } from "./journal.js";
import { fillForm, formValues, portrait, showNotes } from "./parts.js";

/** @typedef {{ id: string, changes: Record<string, string> }} Edit only the fields that differ from the case */

const FIELDS = /** @type {const} */ ([
  "case",
  "name",
  "sex",
  "notes",
  "born",
  "consent",
  "missing_since",
  "missing_from",
  "marks",
  "height",
  "hair",
  "eyes",
  "call",
  "estimated",
]);
/** Starts the name of a kept column's field. */
const KEPT = "kept ";

const editor = new FormDialog("editor", mayDiscard);

/** @type {Edit | undefined} It outlasts the dialog, which a crash closes. */
let unapplied;

/** @returns {Edit | undefined} */
export function unappliedEdit() {
  return unapplied;
}

/**
 * Brings back changes that were typed but never applied.
 * @param {Edit | undefined} edit
 */
export function resumeEdit(edit = unapplied) {
  unapplied = edit;
  if (edit && !editor.isOpen) editCase(edit.id);
}

/** @param {string} id */
export function editCase(id) {
  step(undefined, async () => {
    if (editor.isOpen || (unapplied?.id !== id && !(await mayDiscard()))) return;
    const { details, found, photos, decisions } = await ask("showCase", id);
    say(element("editor-heading", HTMLElement), phrase("editor-heading", { case: isolated(id) }));
    for (const name of FIELDS) editor.field(name).value = details[name] ?? "";
    editor.field("found").checked = found;
    editor.field("missing").checked = false;
    element("editor-unclear", HTMLElement).hidden = found || !details.unclear_status;
    say(
      element("editor-status", HTMLElement),
      phrase("editor-status", {
        status: isolated(details.unclear_status),
      }),
    );
    element("editor-kept", HTMLElement).hidden = details.columns.size === 0;
    element("editor-columns", HTMLElement).replaceChildren(...[...details.columns].map(keptField));
    element("editor-no-photo", HTMLElement).hidden = photos.length > 0;
    element("editor-photos", HTMLElement).replaceChildren(...photos.map(photoItem));
    showNotes("editor-decisions", decisions);
    element("remove-case", HTMLButtonElement).onclick = () => remove(id);
    const before = formValues(editor.form);
    fillForm(editor.form, unapplied?.changes ?? {});
    editor.form.oninput = () => noteChanges(id, before);
    editor.show(() => apply(photos.length));
  });
}

/**
 * @param {[heading: string, value: string]} column
 * @returns {HTMLElement}
 */
function keptField([heading, value]) {
  const control = make(value.includes("\n") ? "textarea" : "input", {
    name: KEPT + heading,
    value,
    dir: "auto",
    spellcheck: false,
  });
  return make("label", {}, make("span", {}, make("bdi", {}, heading)), control);
}

/**
 * @param {PhotoView} photo
 * @param {number} index
 * @param {PhotoView[]} all
 * @returns {HTMLElement}
 */
function photoItem({ file, age, taken, relation, jpeg }, index, all) {
  const ageField = make("input", { name: `age-${index + 1}`, value: String(roughly(age)), required: true });
  const dateField = make("input", { name: `taken-${index + 1}`, value: taken ?? "", dir: "auto" });
  dateField.setAttribute("aria-describedby", "editor-dates");
  const isOnlyOwn = !relation && all.filter((other) => !other.relation).length < 2;
  const drop = make("input", { name: `drop-${index + 1}`, type: "checkbox" });
  return make(
    "li",
    {},
    portrait(jpeg),
    make(
      "div",
      {},
      ...(relation
        ? [make("p", { className: "badge" }, phrase("editor-relative", { relation: isolated(relation) }))]
        : []),
      make("bdi", { className: "hint" }, file),
      make("label", {}, phrase("field-age"), ageField),
      make("label", { hidden: !!relation }, phrase("field-taken"), dateField),
      make("label", { className: "choice", hidden: isOnlyOwn }, drop, phrase("editor-drop-photo")),
    ),
  );
}

/**
 * @param {string} id
 * @param {Record<string, string>} before
 */
function noteChanges(id, before) {
  const now = formValues(editor.form);
  // A box that is not ticked has no value.
  const names = Object.keys({ ...before, ...now }).filter((name) => now[name] !== before[name]);
  const changes = Object.fromEntries(names.map((name) => [name, now[name] ?? ""]));
  setUnapplied(names.length > 0 ? { id, changes } : undefined);
}

/** @param {Edit | undefined} edit */
function setUnapplied(edit) {
  unapplied = edit;
  announce("typed");
}

/** @returns {Promise<boolean>} whether nothing typed is left */
async function mayDiscard() {
  if (!unapplied) return true;
  const question = phrase("editor-discard-question", { case: isolated(unapplied.id) });
  if (await answer(question, "editor-discard-yes")) setUnapplied(undefined);
  return !unapplied;
}

/**
 * Sends only what the user changed, as one correction that is taken whole or not at all.
 * @param {number} photoCount
 */
async function apply(photoCount) {
  if (!unapplied) return;
  const { id, changes } = unapplied;
  const photos = Array.from({ length: photoCount }, (_, index) => {
    const photo = index + 1;
    return { photo, age: changes[`age-${photo}`], taken: changes[`taken-${photo}`], drop: !!changes[`drop-${photo}`] };
  });
  const kept = Object.entries(changes).filter(([name]) => name.startsWith(KEPT));
  const columns = new Map(kept.map(([name, value]) => [name.slice(KEPT.length), value]));
  const saysStatus = changes.found !== undefined || !!changes.missing;
  /** @type {Correction} */
  const correction = { found: saysStatus ? !!changes.found : undefined, photos, columns };
  for (const name of FIELDS) correction[name] = changes[name];
  await record("correctCase", id, correction);
  unapplied = undefined;
  announce("edited", "changed");
}

/** @param {string} id */
async function remove(id) {
  if (!(await answer(phrase("editor-remove-question", { case: isolated(id) }), "editor-remove-yes"))) return;
  editor.finish(async () => {
    await record("removeCase", id);
    unapplied = undefined;
    announce("edited", "changed");
  });
}
