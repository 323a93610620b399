// Offers the drafts that earlier visits left.

/** @import { Draft } from "./draft-store.js" */
/** @import { Notes } from "./draft.js" */
import { element, make } from "../common/dom.js";
import { answer } from "../common/question.js";
import { ask, refusal, step } from "../common/session.js";
import { phrase } from "../common/text.js";
import { resumeCase } from "./case-form.js";
import { describeGallery, isOpen, showDesk } from "./desk.js";
import { storedDrafts, storedGallery } from "./draft-store.js";
import { discardDraft, startDraft } from "./draft.js";
import { resumeEdit } from "./editor.js";
import { announce } from "./events.js";
import { shortenJournal } from "./journal.js";
import { quietButton } from "./parts.js";
import { heldMarks, hold, marksOfFile } from "./tabs.js";
import { askPassphrase } from "./unlocking.js";

export function setUpDraftList() {
  listDrafts();
  // The tab that had a draft in use may have closed.
  addEventListener("focus", () => isOpen() || document.querySelector("dialog[open]") || listDrafts());
}

async function listDrafts() {
  // A browser that refuses storage has kept none.
  const [drafts, inUse] = [await storedDrafts().catch(() => []), await heldMarks()];
  const left = drafts.filter(({ id }) => !inUse.has(id)).sort((one, other) => other.time - one.time);
  const [list, shown] = [element("drafts", HTMLElement), left.map(({ id, time }) => id + time).join()];
  // A button that is replaced as the window gets the focus would lose the click that gave it.
  if (list.dataset.shown !== shown) list.replaceChildren(...left.map(item));
  list.dataset.shown = shown;
}

/**
 * @param {Draft} draft
 * @returns {HTMLElement}
 */
function item(draft) {
  const style = /** @type {const} */ ({ dateStyle: "long", timeStyle: "short" });
  const time = () => new Date(draft.time).toLocaleString(document.documentElement.lang, style);
  const title = phrase("draft-found", { time });
  const onclick = () => askPassphrase(title, (passphrase) => resume(draft, passphrase));
  const buttons = [
    make("button", { type: "button", onclick }, phrase("draft-resume")),
    quietButton("draft-delete", () => discard(draft)),
  ];
  return make(
    "li",
    { className: "notice stack" },
    make("p", {}, title),
    make("div", { className: "buttons" }, ...buttons),
  );
}

/**
 * @param {Draft} draft
 * @param {string} passphrase
 */
async function resume(draft, passphrase) {
  if (isOpen()) return;
  const gallery = await storedGallery(draft.id).catch(() => undefined);
  if (!gallery) throw refusal("draft-gone");
  /** @type {Notes} */
  const notes = JSON.parse(await ask("openDraft", { ...draft, gallery }, passphrase));
  await shortenJournal();
  describeGallery(notes.name, passphrase);
  if (notes.name) hold(...(await marksOfFile(notes.name)));
  resumeCase(notes.typedCase ?? {});
  resumeEdit(notes.edit);
  announce(notes.isEdited ? "edited" : "typed");
  showDesk(notes.typedCase ? "add" : "list");
  await startDraft(passphrase, draft.id);
}

/** @param {Draft} draft */
async function discard({ id }) {
  if (!(await answer(phrase("draft-delete-question"), "draft-delete-yes"))) return;
  step(undefined, () => discardDraft(id).then(listDrafts));
}
