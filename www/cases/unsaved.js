// Knows whether there is work that no file holds, and says so.

import { untilCleared } from "../common/clearing.js";
import { element } from "../common/dom.js";
import { phrase } from "../common/text.js";
import { isolated } from "../common/values.js";
import { say } from "../common/words.js";
import { typedCase } from "./case-form.js";
import { gallery } from "./desk.js";
import { unappliedEdit } from "./editor.js";
import { announce, events } from "./events.js";
import { hasTypedReview } from "./review.js";

const arrived = element("download-arrived", HTMLButtonElement);

/** @type {"opened" | "unsaved" | "sent" | "saved"} A browser never tells whether a download that was sent is kept. */
let state = "opened";

export function setUpUnsaved() {
  events.addEventListener("edited", () => show("unsaved"));
  events.addEventListener("saved", () => show("saved"));
  events.addEventListener("typed", () => show(state));
  arrived.addEventListener("click", () => {
    announce("saved");
    element("save-gallery", HTMLElement).focus();
  });
  addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault(), { signal: untilCleared });
}

/** @returns {boolean} whether the gallery may differ from its file */
export function isEdited() {
  return state === "unsaved" || state === "sent";
}

/** @returns {boolean} */
export function hasUnsavedWork() {
  return isEdited() || !!typedCase() || !!unappliedEdit() || hasTypedReview();
}

export function awaitDownload() {
  show("sent");
}

/** @param {typeof state} next */
function show(next) {
  state = next;
  const shown = hasUnsavedWork() && !isEdited() ? "typed" : state;
  const words = shown === "opened" ? "" : phrase(`gallery-${shown}`, { file: isolated(gallery.name ?? "") });
  say(element("save-state", HTMLElement), words);
  element("bar", HTMLElement).classList.toggle("unsaved", hasUnsavedWork());
  arrived.hidden = state !== "sent";
}
