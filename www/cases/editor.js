// Corrects, closes, reopens or removes one case.

/** @import { CaseView, Correction } from "./types.js" */
import { element } from "../common/dom.js";
import { text } from "../common/text.js";
import { confirmed, FormDialog } from "./dialogs.js";
import { formValues, make, portrait } from "./parts.js";
import { announce, ask, events, record, refusal, step } from "./session.js";
import { isolated, roughly } from "./values.js";

const FIELDS = /** @type {const} */ (["case", "name", "sex", "notes", "born"]);

const editor = new FormDialog("editor");
const photos = element("editor-photos", HTMLElement);
events.addEventListener("reset", () => photos.replaceChildren());

/** @param {string} id */
export function editCase(id) {
  step(undefined, async () => {
    const view = await ask("showCase", id);
    element("editor-heading", HTMLElement).textContent = text("editor.heading", { case: isolated(id) });
    for (const name of FIELDS) editor.field(name).value = view.details[name] ?? "";
    editor.field("found").checked = view.found;
    photos.replaceChildren(...view.photos.map((photo, index) => photoItem(photo, index, view.photos.length > 1)));
    element("remove-case", HTMLButtonElement).onclick = () => remove(id);
    const before = formValues(editor.form);
    editor.show(() => apply(id, view.photos.length, before, formValues(editor.form)));
  });
}

/**
 * @param {CaseView["photos"][number]} photo
 * @param {number} index
 * @param {boolean} removable
 * @returns {HTMLElement}
 */
function photoItem({ file, age, jpeg }, index, removable) {
  const ageField = make("input", {
    name: `age-${index + 1}`,
    inputMode: "decimal",
    value: String(roughly(age)),
    required: true,
  });
  const drop = make("input", { name: `drop-${index + 1}`, type: "checkbox" });
  return make(
    "li",
    {},
    portrait(jpeg),
    make(
      "div",
      {},
      make("bdi", { className: "hint" }, file),
      make("label", {}, text("field.age"), ageField),
      make("label", { className: "choice", hidden: !removable }, drop, text("editor.drop-photo")),
    ),
  );
}

/**
 * Sends only what the user changed. What may be refused goes first, and does no harm if it is sent again.
 * @param {string} id
 * @param {number} photoCount
 * @param {Record<string, string>} before
 * @param {Record<string, string>} after
 */
async function apply(id, photoCount, before, after) {
  const differs = (/** @type {string} */ name) => after[name] !== before[name];
  // From the last photo back, so that removing one leaves the others' numbers alone.
  const numbers = Array.from({ length: photoCount }, (_, index) => photoCount - index);
  const dropped = numbers.filter((photo) => after[`drop-${photo}`]);
  if (dropped.length === photoCount) throw refusal("editor.last-photo");
  for (const photo of numbers) {
    if (differs(`age-${photo}`) && !dropped.includes(photo)) await correct(id, { photo, age: after[`age-${photo}`] });
  }
  const changed = FIELDS.filter(differs);
  if (changed.length > 0) await correct(id, Object.fromEntries(changed.map((name) => [name, after[name]])));
  const newId = after.case ?? id;
  for (const photo of dropped) await correct(newId, { photo, drop_photo: true });
  if (differs("found")) {
    await record("setFound", newId, !!after.found);
    announce("edited", "changed");
  }
}

/**
 * @param {string} id
 * @param {Correction} correction
 */
async function correct(id, correction) {
  await record("correctCase", id, correction);
  announce("edited", "changed");
}

/** @param {string} id */
async function remove(id) {
  if (!(await confirmed(text("editor.remove.question", { case: isolated(id) }), "editor.remove.yes"))) return;
  editor.finish(async () => {
    await record("removeCase", id);
    announce("edited", "changed");
  });
}
