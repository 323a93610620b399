// Adds the cases of a sheet, with their photos.

/** @import { Words } from "../common/words.js" */
/** @import { DateOrder, SheetRow } from "../worker/bindings.js" */
/** @import { PlacedFile } from "./dropping.js" */
import { element } from "../common/dom.js";
import { Failure } from "../common/failure.js";
import { Latest } from "../common/latest.js";
import { ask, enqueue, refusal, step } from "../common/session.js";
import { wordsFor } from "../common/status.js";
import { phrase } from "../common/text.js";
import { isolated } from "../common/values.js";
import { distinct, joined, say } from "../common/words.js";
import { forgetColumns, mappedColumns, showColumns } from "./columns.js";
import { updateDraft } from "./draft.js";
import { announce } from "./events.js";
import { record, shortenJournal } from "./journal.js";
import { onFiles, showNotes } from "./parts.js";
import { clearUnusable, countUnusable, listUnusable, setUpUnusable } from "./unusable.js";

export const SHEET = /\.(csv|tsv|txt|xlsx?|ods)$/i;
/** However large the gallery, securing it takes no more than this share of an import's time. */
const SECURING_SHARE = 0.1;
/** Rows without photos pass faster than anyone can read. */
const PROGRESS_MS = 100;
const MOST_REMARKS = 500;

const sheetChoice = element("sheet", HTMLSelectElement);
const runButton = element("run-import", HTMLButtonElement);
const dateOrder = element("date-order", HTMLElement);
const outcome = element("import-outcome", HTMLElement);

/** @type {Map<string, File>} What the user has chosen so far, by path. */
const files = new Map();
const previews = new Latest();
/** @type {File | undefined} The sheet whose columns are shown. */
let previewed;
let imported = false;
let stopWanted = false;

export function setUpImport() {
  setUpUnusable();
  const placed = (/** @type {File[]} */ picked) =>
    gather(picked.map((file) => [file.webkitRelativePath || file.name, file]));
  onFiles("pick-files", "import-files", placed);
  onFiles("pick-folder", "import-folder", placed);
  runButton.addEventListener("click", () => run(undefined));
  for (const button of dateOrder.querySelectorAll("button")) {
    button.addEventListener("click", () => run(/** @type {DateOrder} */ (button.value)));
  }
  sheetChoice.addEventListener("change", previewSheet);
  element("stop-import", HTMLElement).addEventListener("click", () => (stopWanted = true));
  element("forget-files", HTMLElement).addEventListener("click", forget);
}

/** @param {PlacedFile[]} chosen */
export function gather(chosen) {
  // Excel keeps a "~$" file beside a workbook that it has open.
  const visible = chosen.filter(([, file]) => !/^(\.|~\$)/.test(file.name));
  const newSheets = visible.map(([path]) => path).filter((path) => SHEET.test(path));
  // An export has its decisions beside its cases.
  const selected =
    newSheets.find((path) => !/(\.txt|(^|\/)decisions\.csv)$/i.test(path)) ?? newSheets[0] ?? sheetChoice.value;
  // Another sheet's 1.jpg is another child, so photos from an earlier import are not offered to it.
  if (imported && newSheets.length > 0) {
    files.clear();
    imported = false;
  }
  for (const [path, file] of visible) files.set(path, file);
  const sheets = [...files.keys()].filter((path) => SHEET.test(path));
  sheetChoice.replaceChildren(...sheets.map((path) => new Option(path, path, false, path === selected)));
  element("gathered", HTMLElement).hidden = files.size === 0;
  element("sheet-choice", HTMLElement).hidden = runButton.hidden = sheets.length === 0;
  const count = files.size - sheets.length;
  say(
    element("gathered-count", HTMLElement),
    phrase(runButton.hidden ? "import-needs-sheet" : "import-gathered", { count }),
  );
  previewSheet();
}

/** Says what would be assumed of the chosen sheet, before it can be added. */
function previewSheet() {
  const [sheet, signal] = [files.get(sheetChoice.value), previews.renew()];
  // The answer would be about another sheet's dates.
  dateOrder.hidden = true;
  showNotes("assumed", []);
  runButton.disabled = true;
  if (sheet !== previewed) forgetColumns();
  previewed = sheet;
  if (!sheet) return;
  const preview = async () => {
    try {
      const read = await ask("previewSheet", sheet, { columns: mappedColumns() });
      if (signal.aborted) return;
      showNotes("assumed", read.problem ? [read.problem, phrase("columns-needed")] : read.assumed);
      showColumns(read, previewSheet);
    } catch (thrown) {
      const failure = Failure.from(thrown);
      if (failure.fatal) throw failure;
      if (!signal.aborted) showNotes("assumed", [wordsFor(failure)]);
    }
  };
  enqueue(preview, { signal }).then(() => signal.aborted || (runButton.disabled = false));
}

function forget() {
  files.clear();
  imported = false;
  gather([]);
  clearOutcome();
}

function clearOutcome() {
  say(outcome, "");
  clearUnusable();
  showNotes("import-remarks", []);
  dateOrder.hidden = true;
}

/** @param {DateOrder | undefined} order */
async function run(order) {
  const [path, chosen, columns] = [sheetChoice.value, new Map(files), mappedColumns()];
  const sheet = chosen.get(path);
  if (!sheet) return;
  const { signal } = previews;
  runButton.disabled = true;
  [imported, stopWanted] = [true, false];
  clearOutcome();
  await step(undefined, async () => {
    // A copy, so that a new worker counts the same rows even if the file has been edited.
    const copy = new Blob([await sheet.arrayBuffer().catch(() => Promise.reject(refusal("gallery-unreadable")))]);
    const rows = await record("readSheet", copy, { order, columns }, { sheet: path, chosen: [...chosen.keys()] });
    await addRows(rows, chosen);
    await shortenJournal();
    dateOrder.hidden = signal.aborted || !rows.some((row) => row.ambiguousDate);
  });
  if (!signal.aborted) runButton.disabled = false;
}

/**
 * @param {SheetRow[]} rows
 * @param {Map<string, File>} chosen by path
 */
async function addRows(rows, chosen) {
  const added = { case: 0, photo: 0, nothing: 0, photoless: 0 };
  /** @type {Words[]} */
  const remarked = [];
  let [done, secureAt, showAt] = [0, 0, 0];
  try {
    for (const [index, row] of rows.entries()) {
      if (stopWanted) break;
      done++;
      const photo = typeof row.file === "string" ? undefined : chosen.get(row.file.found);
      if (photo || performance.now() >= showAt) {
        showProgress(done, rows.length);
        showAt = performance.now() + PROGRESS_MS;
      }
      const fail = (/** @type {Words} */ cause) => listUnusable({ row, index, photo, cause });
      if (row.cause) fail(row.cause);
      else if (row.file === "missing" || row.file === "ambiguous")
        fail(phrase(`import-${row.file}-photo`, { photo: isolated(row.photo) }));
      else {
        try {
          const { what, remarks } = await record("addRow", index, photo);
          added[what === "nothing" && !photo ? "photoless" : what]++;
          remarked.push(...remarks);
          // Even a photo that was there already may have brought a name or a note.
          announce("edited");
        } catch (thrown) {
          const failure = Failure.from(thrown);
          fail(failure.fatal ? phrase("import-stopped-here") : wordsFor(failure));
          if (failure.fatal) throw failure;
        }
        if (performance.now() >= secureAt) secureAt = await secure();
      }
    }
  } finally {
    element("importing", HTMLElement).hidden = true;
    const counts = { cases: added.case, photos: added.photo, known: added.nothing, unusable: countUnusable() };
    const rest = done < rows.length ? phrase("import-unfinished", { count: rows.length - done }) : "";
    const known = added.photoless > 0 ? phrase("import-known-photoless", { rows: added.photoless }) : "";
    say(outcome, joined([phrase("import-outcome", counts), known, rest]));
    const remarks = distinct(remarked);
    const further = remarks.length - MOST_REMARKS;
    const tail = further > 0 ? [phrase("import-more-remarks", { remarks: further })] : [];
    showNotes("import-remarks", [...remarks.slice(0, MOST_REMARKS), ...tail]);
    announce("changed");
  }
}

/**
 * Keeps the progress so far from a crash of the worker, and of the tab if there is a draft.
 * @returns {Promise<number>} when to do so next
 */
async function secure() {
  const start = performance.now();
  await shortenJournal();
  await updateDraft();
  return start + (performance.now() - start) / SECURING_SHARE;
}

/**
 * @param {number} done
 * @param {number} total
 */
function showProgress(done, total) {
  element("importing", HTMLElement).hidden = false;
  element("import-progress", HTMLProgressElement).value = (done - 1) / total;
  say(element("import-progress-text", HTMLElement), phrase("import-progress", { done, total }));
}
