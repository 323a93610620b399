// Makes the posters of the chosen cases.

/** @import { Words } from "../common/words.js" */
/** @import { CasePosterOrder } from "../worker/bindings.js" */
/** @import { ArtworkFiles } from "../worker/pictures.js" */
import { download, element } from "../common/dom.js";
import { Failure } from "../common/failure.js";
import { LANGUAGES } from "../common/language-list.js";
import { PictureField } from "../common/picture-field.js";
import { ask, step } from "../common/session.js";
import { wordsFor } from "../common/status.js";
import { phrase, text } from "../common/text.js";
import { isolated } from "../common/values.js";
import { joined, say } from "../common/words.js";
import { chosenCases } from "./choice.js";
import { FormDialog } from "./dialogs.js";
import { announce } from "./events.js";
import { record } from "./journal.js";
import { formValues, showNotes } from "./parts.js";

/** Each is about a megabyte, and the worker holds them until they are downloaded. */
const MOST_IN_A_FILE = 100;

const dialog = new FormDialog("posters");
const progress = element("postering", HTMLElement);

let stopWanted = false;

export function setUpPosters() {
  const own = document.documentElement.lang;
  for (const { tag, name } of LANGUAGES) {
    dialog.field("language").append(Object.assign(new Option(name, tag, tag === own, tag === own), { lang: tag }));
  }
  element("stop-posters", HTMLElement).addEventListener("click", () => (stopWanted = true));
  const [logo, impression] = [new PictureField("posters-logo"), new PictureField("posters-impression")];
  element("make-posters", HTMLElement).addEventListener("click", () => {
    // An artist's picture is of one child, so it never waits for the next.
    impression.clear();
    impression.node.hidden = chosenCases().length !== 1;
    dialog.show(async () => {
      const { call, agency, website, ...choices } = formValues(dialog.form);
      const order = /** @type {CasePosterOrder & {}} */ (Object({ ...choices, notice: { call, agency, website } }));
      const [cases, artwork] = [chosenCases(), { logo: logo.file, impression: impression.file }];
      // After the dialog has closed, so that the work can be watched and stopped.
      step(undefined, () => makePosters(cases, order, artwork));
    });
  });
}

/**
 * @param {string[]} cases
 * @param {CasePosterOrder} order
 * @param {ArtworkFiles} artwork
 */
async function makePosters(cases, order, artwork) {
  /** @type {[string[], Words[]]} */
  const [estimated, notes] = [[], []];
  let [made, waiting, files] = [0, 0, 0];
  const handOver = async () => {
    download(await ask("takePosters"), `${text("posters-file")}${++files > 1 ? `-${files}` : ""}.zip`);
    [made, waiting] = [made + waiting, 0];
    if (estimated.length === 0) return;
    await record("noteEstimates", estimated.splice(0));
    announce("edited", "changed");
  };
  stopWanted = false;
  showOutcome("", []);
  try {
    for (const [done, id] of cases.entries()) {
      if (stopWanted) break;
      showProgress(done, cases.length);
      try {
        if (await ask("addPoster", id, order, artwork)) estimated.push(id);
        waiting++;
      } catch (thrown) {
        const failure = Failure.from(thrown);
        if (failure.fatal) throw failure;
        notes.push(phrase("chosen-problem", { file: isolated(id), cause: wordsFor(failure) }));
      }
      if (waiting >= MOST_IN_A_FILE) await handOver();
    }
    if (waiting > 0) await handOver();
  } finally {
    progress.hidden = true;
    const counts = phrase("posters-outcome", { made, all: cases.length });
    showOutcome(made > 0 ? joined([counts, phrase("posters-advice")]) : counts, notes);
  }
}

/**
 * @param {number} done
 * @param {number} total
 */
function showProgress(done, total) {
  progress.hidden = false;
  element("posters-progress", HTMLProgressElement).value = done / total;
  say(element("posters-progress-text", HTMLElement), phrase("posters-progress", { done: done + 1, total }));
}

/**
 * @param {Words} outcome
 * @param {Words[]} notes
 */
function showOutcome(outcome, notes) {
  say(element("chosen-outcome", HTMLElement), outcome);
  showNotes("chosen-notes", notes);
}
