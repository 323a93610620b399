// Starts, opens, merges, saves and closes the gallery, and knows whether it has unsaved work.

import { download, element } from "../common/dom.js";
import { ask, refusal, step } from "../common/session.js";
import { text } from "../common/text.js";
import { isolated } from "../common/values.js";
import { confirmed, FormDialog } from "./dialogs.js";
import { announce, events } from "./events.js";
import { record, restartJournal } from "./journal.js";
import { formValues, make, onFiles } from "./parts.js";
import { showView } from "./views.js";

const EXTENSION = ".stillyou";

const unlocking = new FormDialog("unlock");
const saving = new FormDialog("saving");
const saveButton = element("save-gallery", HTMLButtonElement);

/** @type {string | undefined} */
let fileName;
/** @type {string | undefined} */
let passphrase;
let unsaved = false;

export function setUpGalleryFile() {
  element("new-gallery", HTMLElement).addEventListener("click", startNew);
  element("close-gallery", HTMLElement).addEventListener("click", close);
  onFiles("open-gallery", "gallery-file", ([file]) => openGallery(file));
  onFiles("merge", "merge-file", ([file]) => merge(file));
  saveButton.addEventListener("click", offerSave);
  saving.form.addEventListener("change", showLock);
  events.addEventListener("edited", () => setUnsaved(true));
  addEventListener("beforeunload", (event) => {
    if (unsaved) event.preventDefault();
  });
}

/** @returns {boolean} */
export function isOpen() {
  return !element("desk", HTMLElement).hidden;
}

function startNew() {
  step("gallery-opening", async () => {
    if (isOpen()) return;
    await ask("newGallery");
    restartJournal("new");
    begin(undefined, undefined);
    showView("add");
  });
}

/** @param {File} file */
export function openGallery(file) {
  unlock(file, async (contents, key) => {
    if (isOpen()) return;
    await ask("openGallery", contents, key);
    restartJournal([contents, key]);
    begin(file.name, key);
    showView("search");
  });
}

/** @param {File} file */
function merge(file) {
  unlock(file, async (contents, key) => {
    const { added, joined, notes } = await record("mergeGallery", contents, key);
    showMerged(text("merge-outcome", { added, joined }), notes);
    announce("edited", "changed");
  });
}

/**
 * @param {string} outcome
 * @param {string[]} notes
 */
function showMerged(outcome, notes) {
  element("merge-outcome", HTMLElement).textContent = outcome;
  element("merge-notes", HTMLElement).replaceChildren(...notes.map((note) => make("li", {}, note)));
}

/**
 * Asks for a gallery's passphrase, if it has one.
 * @param {File} file
 * @param {(contents: Blob, key: string | undefined) => Promise<void>} use
 */
function unlock(file, use) {
  step("gallery-opening", async () => {
    // A copy, as the journal must outlast the file: the next save may well replace it.
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(refusal("gallery-unreadable")));
    const contents = new Blob([bytes]);
    if (!(await ask("isLocked", contents))) return use(contents, undefined);
    element("unlock-name", HTMLElement).textContent = file.name;
    unlocking.show(() => use(contents, element("unlock-passphrase", HTMLInputElement).value));
  });
}

/**
 * @param {string | undefined} name
 * @param {string | undefined} key
 */
function begin(name, key) {
  setFile(name, key);
  showDesk(true);
  announce("changed");
}

/**
 * @param {string | undefined} name
 * @param {string | undefined} key
 */
function setFile(name, key) {
  [fileName, passphrase] = [name, key];
  element("gallery-name", HTMLElement).textContent = name ?? text("gallery-untitled");
  setUnsaved(false);
}

/** @param {boolean} shown */
function showDesk(shown) {
  for (const id of ["bar", "desk"]) element(id, HTMLElement).hidden = !shown;
  element("opening", HTMLElement).hidden = shown;
}

/** @param {boolean} value */
function setUnsaved(value) {
  unsaved = value;
  element("bar", HTMLElement).classList.toggle("unsaved", value);
  element("save-state", HTMLElement).textContent = value ? text("gallery-unsaved") : "";
}

function close() {
  step(undefined, async () => {
    if (unsaved && !(await confirmed(text("gallery-close-question"), "gallery-close-yes"))) return;
    await ask("newGallery");
    restartJournal("closed");
    setFile(undefined, undefined);
    showMerged("", []);
    showDesk(false);
    announce("reset");
  });
}

function offerSave() {
  element("same-choice", HTMLElement).hidden = passphrase === undefined;
  saving.field("lock").value = passphrase === undefined ? "new" : "same";
  showLock();
  saving.show(save);
}

function showLock() {
  const lock = saving.field("lock").value;
  const fields = element("new-passphrase", HTMLFieldSetElement);
  fields.hidden = fields.disabled = lock !== "new";
  element("saving-warning", HTMLElement).textContent = text(lock === "none" ? "saving-exposed" : "saving-lost");
}

async function save() {
  const typed = formValues(saving.form);
  if (typed.passphrase !== typed.again) throw refusal("passphrase-differs");
  const key = typed.lock === "none" ? undefined : (typed.passphrase ?? passphrase);
  // Only the choice of no lock may give an open file, even if the browser closed the dialog and emptied it.
  if (typed.lock !== "none" && !key) return;
  const contents = await ask("saveGallery", key);
  const stem = fileName ?? text("saving-file");
  const name = stem.endsWith(EXTENSION) ? stem : stem + EXTENSION;
  download(contents, name);
  restartJournal([contents, key]);
  setFile(name, key);
  element("save-state", HTMLElement).textContent = text("gallery-saved", { file: isolated(name) });
}
