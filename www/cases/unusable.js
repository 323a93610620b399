// The rows of an import that could not be used, and the form in which one is mended.

/** @import { Words } from "../common/words.js" */
/** @import { TextKey } from "../common/text.js" */
/** @import { SheetRow } from "../worker/bindings.js" */
import { element, make } from "../common/dom.js";
import { Failure } from "../common/failure.js";
import { ask, step } from "../common/session.js";
import { wordsFor } from "../common/status.js";
import { numeral, phrase } from "../common/text.js";
import { isolated } from "../common/values.js";
import { joined, label, say } from "../common/words.js";
import { ChosenPhotos } from "./chosen-photos.js";
import { FormDialog } from "./dialogs.js";
import { announce } from "./events.js";
import { record } from "./journal.js";
import { formValues, onFiles, quietButton } from "./parts.js";

/** @typedef {{ row: SheetRow, index: number, photo: File | undefined, cause: Words }} Failed */

/** A table of thousands would slow every step of the import. */
const SHOWN_AT_ONCE = 100;
const FIELDS = /** @type {const} */ ([
  "case",
  "name",
  "age",
  "taken",
  "born",
  "sex",
  "relation",
  "status",
  "consent",
  "missing_since",
  "missing_from",
  "marks",
  "height",
  "hair",
  "eyes",
  "call",
  "notes",
]);

const table = element("unusable-rows", HTMLTableSectionElement);
const more = element("more-unusable", HTMLButtonElement);
const fixer = new FormDialog("fixer");
const photo = new ChosenPhotos(
  "fixer-photo",
  () => {},
  async () => true,
);

/** @type {Failed[]} */
let failed = [];
let room = SHOWN_AT_ONCE;

export function setUpUnusable() {
  const problem = element("fixer-problem", HTMLElement);
  onFiles("pick-fixed", "fixer-file", (files) => {
    const take = () => {
      photo.clear();
      return photo.add(files);
    };
    step("photo-searching", take, { problem });
  });
  more.addEventListener("click", () => {
    room += SHOWN_AT_ONCE;
    showMore();
  });
}

export function clearUnusable() {
  [failed, room] = [[], SHOWN_AT_ONCE];
  table.replaceChildren();
  say(element("fixed-outcome", HTMLElement), "");
  showMore();
}

/** @returns {number} */
export function countUnusable() {
  return failed.length;
}

/** @param {Failed} failure */
export function listUnusable(failure) {
  failed.push(failure);
  showMore();
}

function showMore() {
  table.append(...failed.slice(table.rows.length, room).map(tableRow));
  more.hidden = failed.length <= room;
  element("unusable", HTMLElement).hidden = failed.length === 0;
}

/**
 * @param {Failed} failure
 * @returns {HTMLElement}
 */
function tableRow(failure) {
  const { row, cause } = failure;
  const fix = quietButton("unusable-fix", () => step(undefined, () => offerFix(failure)));
  label(fix, phrase("fixer-heading", { line: row.line }));
  const cells = [[numeral(row.line)], [make("bdi", {}, row.case)], [cause, fix]];
  return make("tr", {}, ...cells.map((cell) => make("td", {}, ...cell)));
}

/** @param {Failed} failure */
async function offerFix(failure) {
  // An import that was waiting its turn has put another sheet's rows in the worker.
  if (fixer.isOpen || !failed.includes(failure)) return;
  const fields = await ask("rowFields", failure.index);
  say(element("fixer-heading", HTMLElement), phrase("fixer-heading", { line: failure.row.line }));
  say(element("fixer-cause", HTMLElement), failure.cause);
  element("fixer-fields", HTMLElement).replaceChildren(...FIELDS.map((name) => field(name, fields[name] ?? "")));
  photo.clear();
  await photo.add(failure.photo ? [failure.photo] : []).catch((thrown) => {
    if (Failure.from(thrown).fatal) throw thrown;
    say(element("fixer-cause", HTMLElement), wordsFor(Failure.from(thrown)));
  });
  fixer.show(async () => {
    const [chosen] = photo.count > 0 ? photo.faces() : [];
    const picked = { photo: chosen?.file.name ?? "", face: String(chosen?.face ?? "") };
    const mended = { ...fields, ...formValues(fixer.form), ...picked };
    const { remarks } = await record("addFromForm", mended, chosen?.file);
    const place = failed.indexOf(failure);
    failed.splice(place, 1);
    table.deleteRow(place);
    showMore();
    const outcome = phrase("fixer-done", { line: failure.row.line, case: isolated(mended.case ?? "") });
    say(element("fixed-outcome", HTMLElement), joined([outcome, ...remarks]));
    announce("edited", "changed");
  });
}

/**
 * @param {string} name
 * @param {string} value
 * @returns {HTMLElement}
 */
function field(name, value) {
  const control = make(value.includes("\n") ? "textarea" : "input", { name, value, dir: "auto", spellcheck: false });
  return make("label", {}, phrase(/** @type {TextKey} */ (`field-${name.replace("_", "-")}`)), control);
}
