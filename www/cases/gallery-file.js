// Starts, opens, merges and closes the gallery.

import { clearEverything } from "../common/clearing.js";
import { element } from "../common/dom.js";
import { answer } from "../common/question.js";
import { ask, refusal, step } from "../common/session.js";
import { phrase } from "../common/text.js";
import { isolated } from "../common/values.js";
import { say } from "../common/words.js";
import { describeGallery, isOpen, showDesk } from "./desk.js";
import { stopDraft } from "./draft.js";
import { announce } from "./events.js";
import { record } from "./journal.js";
import { onFiles, onPicked, showNotes } from "./parts.js";
import { Place } from "./place.js";
import { setHome } from "./saving.js";
import { heldMarks, hold, marksOfFile } from "./tabs.js";
import { askPassphrase } from "./unlocking.js";
import { hasUnsavedWork } from "./unsaved.js";

export function setUpGalleryFile() {
  element("new-gallery", HTMLElement).addEventListener("click", startNew);
  element("close-gallery", HTMLElement).addEventListener("click", close);
  element("open-gallery", HTMLElement).addEventListener("click", pickGallery);
  onPicked("gallery-file", ([file]) => openGallery(file));
  onFiles("merge", "merge-file", ([file]) => merge(file));
}

function startNew() {
  step("gallery-opening", async () => {
    if (isOpen()) return;
    await record("newGallery");
    describeGallery(undefined, undefined);
    showDesk("add");
  });
}

/** Not in the queue, as a picker opens only just after a click. */
function pickGallery() {
  Place.toOpen().then(
    (place) => (place ? openGallery(place) : element("gallery-file", HTMLElement).click()),
    () => {},
  );
}

/** @param {File | Place} source */
export function openGallery(source) {
  step("gallery-opening", async () => {
    const contents = await copyOf(source);
    const [marks, held] = [await marksOfFile(source.name, contents), await heldMarks()];
    const question = phrase("gallery-twice-question", { file: isolated(source.name) });
    if (marks.some((mark) => held.has(mark)) && !(await answer(question, "gallery-twice-yes"))) return;
    await unlock(source.name, contents, async (passphrase) => {
      if (isOpen()) return;
      await record("openGallery", contents, passphrase);
      hold(...marks);
      setHome(source instanceof Place ? source : undefined);
      describeGallery(source.name, passphrase);
      showDesk("search");
    });
  });
}

/** @param {File} file */
function merge(file) {
  step("gallery-opening", async () => {
    const contents = await copyOf(file);
    await unlock(file.name, contents, async (passphrase) => {
      const { added, joined, notes } = await record("mergeGallery", contents, passphrase);
      say(element("merge-outcome", HTMLElement), phrase("merge-outcome", { added, joined }));
      showNotes("merge-notes", notes);
      announce("edited", "changed");
    });
  });
}

/**
 * The journal must outlast the file: the next save may well replace it.
 * @param {File | Place} source
 * @returns {Promise<Blob>}
 */
async function copyOf(source) {
  try {
    return new Blob([await (source instanceof Place ? await source.read() : source).arrayBuffer()]);
  } catch {
    throw refusal("gallery-unreadable");
  }
}

/**
 * Asks for a gallery's passphrase, if it has one.
 * @param {string} name
 * @param {Blob} contents
 * @param {(passphrase: string | undefined) => Promise<void>} use
 */
async function unlock(name, contents, use) {
  if (await ask("isLocked", contents)) askPassphrase(name, use);
  else await use(undefined);
}

function close() {
  step(undefined, async () => {
    if (hasUnsavedWork() && !(await answer(phrase("gallery-close-question"), "gallery-close-yes"))) return;
    await stopDraft();
    clearEverything();
  });
}
