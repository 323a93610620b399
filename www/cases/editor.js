// Corrects, closes, reopens or removes one case.

/** @import { Correction, PhotoView } from "../worker/bindings.js" */
import { element } from "../common/dom.js";
import { ask, step } from "../common/session.js";
import { text } from "../common/text.js";
import { isolated, roughly } from "../common/values.js";
import { confirmed, FormDialog } from "./dialogs.js";
import { announce, events } from "./events.js";
import { record } from "./journal.js";
import { formValues, make, portrait } from "./parts.js";

const FIELDS = /** @type {const} */ (["case", "name", "sex", "notes", "born"]);

const editor = new FormDialog("editor");
const photoList = element("editor-photos", HTMLElement);
events.addEventListener("reset", () => photoList.replaceChildren());

/** @param {string} id */
export function editCase(id) {
  step(undefined, async () => {
    const view = await ask("showCase", id);
    element("editor-heading", HTMLElement).textContent = text("editor-heading", { case: isolated(id) });
    for (const name of FIELDS) editor.field(name).value = view.details[name] ?? "";
    editor.field("found").checked = view.found;
    photoList.replaceChildren(...view.photos.map((photo, index) => photoItem(photo, index, view.photos.length > 1)));
    element("remove-case", HTMLButtonElement).onclick = () => remove(id);
    const before = formValues(editor.form);
    editor.show(() => apply(id, view.photos.length, before, formValues(editor.form)));
  });
}

/**
 * @param {PhotoView} photo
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
      make("label", {}, text("field-age"), ageField),
      make("label", { className: "choice", hidden: !removable }, drop, text("editor-drop-photo")),
    ),
  );
}

/**
 * Sends only what the user changed, as one correction that is taken whole or not at all.
 * @param {string} id
 * @param {number} photoCount
 * @param {Record<string, string>} before
 * @param {Record<string, string>} after
 */
async function apply(id, photoCount, before, after) {
  const changed = (/** @type {string} */ name) => (after[name] === before[name] ? undefined : (after[name] ?? ""));
  if (Object.keys({ ...before, ...after }).every((name) => changed(name) === undefined)) return;
  const photos = Array.from({ length: photoCount }, (_, index) => {
    const [photo, drop] = [index + 1, !!after[`drop-${index + 1}`]];
    return { photo, drop, age: drop ? undefined : changed(`age-${photo}`) };
  });
  /** @type {Correction} */
  const correction = { found: !!after.found, photos };
  for (const name of FIELDS) correction[name] = changed(name);
  await record("correctCase", id, correction);
  announce("edited", "changed");
}

/** @param {string} id */
async function remove(id) {
  if (!(await confirmed(text("editor-remove-question", { case: isolated(id) }), "editor-remove-yes"))) return;
  editor.finish(async () => {
    await record("removeCase", id);
    announce("edited", "changed");
  });
}
