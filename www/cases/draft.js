// Keeps a locked draft of unsaved work, once the user has agreed. A phone may close a page without any warning.

/** @import { Edit } from "./editor.js" */
/** @import { Result } from "../worker/protocol.js" */
import { element } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { ask, enqueue, isReady, refusal, step } from "../common/session.js";
import { phrase } from "../common/text.js";
import { say } from "../common/words.js";
import { typedCase } from "./case-form.js";
import { gallery } from "./desk.js";
import { FormDialog } from "./dialogs.js";
import { deleteDraft, storeDraft, storedDrafts } from "./draft-store.js";
import { unappliedEdit } from "./editor.js";
import { events } from "./events.js";
import { formValues } from "./parts.js";
import { hold } from "./tabs.js";
import { hasUnsavedWork, isEdited } from "./unsaved.js";

/**
 * @typedef {object} Notes what a draft holds besides the gallery
 * @property {string} [name]
 * @property {boolean} isEdited
 * @property {Record<string, string>} [typedCase]
 * @property {Edit} [edit]
 */

const agreement = new FormDialog("drafting");
const status = element("draft-state", HTMLElement);
const toggle = element("toggle-draft", HTMLButtonElement);
const updates = new Latest();

/** @type {Result<"newDraftKey"> | undefined} Nothing until the user agrees. Its public half is the draft's id. */
let key;
let isGalleryStale = true;

export function setUpDraft() {
  toggle.addEventListener("click", () => (key ? step(undefined, stopDraft) : offerDraft()));
  events.addEventListener("edited", () => (isGalleryStale = true));
  for (const name of ["edited", "changed", "typed", "saved"]) events.addEventListener(name, updateSoon);
  show("off");
}

function offerDraft() {
  const fields = element("draft-passphrase", HTMLFieldSetElement);
  fields.hidden = fields.disabled = gallery.passphrase !== undefined;
  element("draft-same", HTMLElement).hidden = !fields.hidden;
  agreement.show(async () => {
    const { passphrase = gallery.passphrase, again = passphrase } = formValues(agreement.form);
    if (passphrase !== again) throw refusal("passphrase-differs");
    if (!passphrase) return;
    await startDraft(passphrase);
    // One passphrase to remember: the next save offers it too.
    gallery.passphrase = passphrase;
  });
}

/**
 * Only for work in the queue, as are the other exports.
 * @param {string} passphrase
 * @param {string} [replaced] the id of a draft that goes once this one is stored
 */
export async function startDraft(passphrase, replaced) {
  key = await ask("newDraftKey", passphrase);
  hold(key.publicHalf);
  if ((await updateDraft()) && replaced) await discardDraft(replaced);
}

/** @param {string} passphrase takes the place of one that must open nothing any more */
export async function relockDraft(passphrase) {
  if (key) await startDraft(passphrase, key.publicHalf);
}

export async function stopDraft() {
  if (key) await discardDraft(key.publicHalf);
  key = undefined;
  show("off");
}

/** @returns {Promise<boolean>} whether the browser's storage is now as it should be */
export async function updateDraft() {
  if (!key) return true;
  try {
    const isNeeded = hasUnsavedWork();
    await (isNeeded ? store(key) : deleteDraft(key.publicHalf));
    show(isNeeded ? "kept" : "ready");
    return true;
  } catch (thrown) {
    show("failed");
    if (thrown instanceof DOMException) return false;
    throw thrown;
  }
}

function updateSoon() {
  if (!key) return;
  const signal = updates.renew();
  status.ariaBusy = "true";
  const update = async () => {
    // A new worker announces a change, once it has the gallery.
    if (isReady()) await updateDraft();
    else show("failed");
    if (!signal.aborted) status.ariaBusy = null;
  };
  enqueue(update, { signal });
}

/** @param {Result<"newDraftKey">} given */
async function store({ publicHalf: id, lockedKey }) {
  /** @type {Notes} */
  const notes = { name: gallery.name, isEdited: isEdited(), typedCase: typedCase(), edit: unappliedEdit() };
  const hasGallery = !isGalleryStale && (await storedDrafts()).some((draft) => draft.id === id);
  const draft = { id, time: Date.now(), lockedKey, notes: await ask("sealNotes", id, JSON.stringify(notes)) };
  await storeDraft(draft, hasGallery ? undefined : await ask("sealGallery", id));
  isGalleryStale = false;
}

/** @param {string} id */
export function discardDraft(id) {
  return deleteDraft(id).catch(() => Promise.reject(refusal("draft-undeletable")));
}

/** @param {"off" | "ready" | "kept" | "failed"} state */
function show(state) {
  say(status, phrase(`draft-${state}`));
  status.classList.toggle("problem", state === "failed");
  say(toggle, phrase(state === "off" ? "draft-start" : "draft-stop"));
}
