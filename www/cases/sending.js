// Takes the chosen cases out: as open files, or as a locked gallery for a partner.

/** @import { Words } from "../common/words.js" */
import { download, element } from "../common/dom.js";
import { ask, refusal } from "../common/session.js";
import { phrase, text } from "../common/text.js";
import { today } from "../common/today.js";
import { say } from "../common/words.js";
import { chosenCases } from "./choice.js";
import { FormDialog } from "./dialogs.js";
import { formValues, showNotes } from "./parts.js";
import { EXTENSION } from "./place.js";

const exporting = new FormDialog("exporting");
const sharing = new FormDialog("sharing");

export function setUpSending() {
  element("export-cases", HTMLElement).addEventListener("click", () => exporting.show(exportCases));
  element("share-cases", HTMLElement).addEventListener("click", () => {
    // Notes that one partner may have are not for the next.
    sharing.form.reset();
    sharing.show(share);
  });
}

async function exportCases() {
  const cases = chosenCases();
  download(await ask("exportCases", cases), `${text("export-file", { date: today() })}.zip`);
  showOutcome(phrase("export-outcome", { cases: cases.length }));
}

async function share() {
  const [cases, { passphrase = "", again, notes }] = [chosenCases(), formValues(sharing.form)];
  if (passphrase !== again) throw refusal("passphrase-differs");
  download(await ask("partnersFile", cases, !!notes, passphrase), text("share-file", { date: today() }) + EXTENSION);
  showOutcome(phrase("share-outcome", { cases: cases.length }));
}

/** @param {Words} outcome */
function showOutcome(outcome) {
  say(element("chosen-outcome", HTMLElement), outcome);
  showNotes("chosen-notes", []);
}
