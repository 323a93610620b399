// Makes the posters of the chosen cases.

/** @import { Words } from "../common/words.js" */
/** @import { CasePosterOrder } from "../worker/bindings.js" */
import { download, element } from "../common/dom.js";
import { Failure } from "../common/failure.js";
import { LANGUAGES } from "../common/language-list.js";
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
  element("make-posters", HTMLElement).addEventListener("click", () =>
    dialog.show(async () => {
      const [cases, order] = [chosenCases(), /** @type {CasePosterOrder & {}} */ (Object(formValues(dialog.form)))];
      // After the dialog has closed, so that the work can be watched and stopped.
      step(undefined, () => makePosters(cases, order));
    }),
  );
}

/**
 * @param {string[]} cases
 * @param {CasePosterOrder} order
 */
async function makePosters(cases, order) {
  /** @type {[string[], Words[]]} */
  const [waiting, notes] = [[], []];
  let [made, files] = [0, 0];
  const handOver = async () => {
    download(await ask("takePosters"), `${text("posters-file")}${++files > 1 ? `-${files}` : ""}.zip`);
    made += waiting.length;
    await record("noteEstimates", waiting.splice(0));
    announce("edited", "changed");
  };
  stopWanted = false;
  showOutcome("", []);
  try {
    for (const [done, id] of cases.entries()) {
      if (stopWanted) break;
      showProgress(done, cases.length);
      try {
        await ask("addPoster", id, order);
        waiting.push(id);
      } catch (thrown) {
        const failure = Failure.from(thrown);
        if (failure.fatal) throw failure;
        notes.push(phrase("chosen-problem", { file: isolated(id), cause: wordsFor(failure) }));
      }
      if (waiting.length >= MOST_IN_A_FILE) await handOver();
    }
    if (waiting.length > 0) await handOver();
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
