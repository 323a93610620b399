// Saves the gallery: over its own file where the browser can, and otherwise as a download.

import { download, element } from "../common/dom.js";
import { ask, refusal } from "../common/session.js";
import { phrase, text } from "../common/text.js";
import { isolated } from "../common/values.js";
import { say } from "../common/words.js";
import { describeGallery, gallery } from "./desk.js";
import { FormDialog } from "./dialogs.js";
import { relockDraft } from "./draft.js";
import { announce } from "./events.js";
import { restartJournal } from "./journal.js";
import { formValues } from "./parts.js";
import { EXTENSION, Place } from "./place.js";
import { hold, marksOfFile } from "./tabs.js";
import { awaitDownload } from "./unsaved.js";

const saving = new FormDialog("saving");

/** @type {Place | undefined} */
let home;

export function setUpSaving() {
  element("save-gallery", HTMLElement).addEventListener("click", offerSave);
  saving.form.addEventListener("change", showLock);
}

/** @param {Place | undefined} place where the gallery was opened from */
export function setHome(place) {
  home = place;
}

function offerSave() {
  element("replace-choice", HTMLElement).hidden = !home;
  say(element("replace-label", HTMLElement), phrase("saving-replace", { file: isolated(home?.name ?? "") }));
  saving.field("replace").checked = !!home;
  element("same-choice", HTMLElement).hidden = gallery.passphrase === undefined;
  saving.field("lock").value = gallery.passphrase === undefined ? "new" : "same";
  showLock();
  saving.show(save);
}

function showLock() {
  const lock = saving.field("lock").value;
  const fields = element("new-passphrase", HTMLFieldSetElement);
  fields.hidden = fields.disabled = lock !== "new";
  say(element("saving-warning", HTMLElement), phrase(lock === "none" ? "saving-exposed" : "saving-lost"));
}

async function save() {
  const typed = formValues(saving.form);
  if (typed.passphrase !== typed.again) throw refusal("passphrase-differs");
  const passphrase = typed.lock === "none" ? undefined : (typed.passphrase ?? gallery.passphrase);
  // Only the choice of no lock may give an open file, even if the browser closed the dialog and emptied it.
  if (typed.lock !== "none" && !passphrase) return;
  const stem = gallery.name ?? text("saving-file");
  const suggested = stem.endsWith(EXTENSION) ? stem : stem + EXTENSION;
  const { place, contents } = await write(passphrase, typed.replace ? home : undefined, suggested);
  const [name, isNewLock] = [place?.name ?? suggested, passphrase !== gallery.passphrase];
  home = place;
  describeGallery(name, passphrase);
  restartJournal(contents, passphrase);
  if (place) announce("saved");
  else {
    download(contents, name);
    awaitDownload();
  }
  hold(...(await marksOfFile(name, contents)));
  if (passphrase && isNewLock) await relockDraft(passphrase);
}

/**
 * @param {string | undefined} passphrase
 * @param {Place | undefined} replaced
 * @param {string} suggestedName for another file
 * @returns {Promise<{ place: Place | undefined, contents: Blob }>} without a place, the contents are still to be saved
 */
async function write(passphrase, replaced, suggestedName) {
  const make = () => ask("saveGallery", passphrase);
  if (replaced) return { place: replaced, contents: await replaced.write(make) };
  // First, as the picker empties the file that is picked.
  const contents = await make();
  const place = await Place.toSave(suggestedName);
  await place?.write(async () => contents);
  return { place, contents };
}
