// Keeps the pictures true to the controls, and saves them.

/** @import { Look } from "../worker/bindings.js" */
/** @import { Result } from "../worker/protocol.js" */
/** @import { PhotoAge } from "./photo-age.js" */
import { download, element, make } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { ask, enqueue, step } from "../common/session.js";
import { phrase, text } from "../common/text.js";
import { saidIn, say } from "../common/words.js";
import { enteredTarget, setTarget } from "./ages.js";
import { showEstimate, showOriginal, showWorking } from "./pair.js";
import { clearStrip, fillStrip, stopStrip } from "./strip.js";

/** @typedef {keyof Result<"choose">["originals"]} Framing */

const faceOnly = element("face-only", HTMLInputElement);
const saveButton = element("save", HTMLButtonElement);
/** Lasts while the worker holds this face. */
const sitting = new Latest();
const drawing = new Latest();

/** @type {Result<"choose"> | undefined} The face that the worker is ready to age. */
let sitter;
/** @type {PhotoAge | undefined} The age in its photo. */
let photoAge;
/** @type {Framing | undefined} */
let shownFraming;

export function setUpEstimate() {
  element("framing", HTMLElement).addEventListener("change", updateEstimate);
  saveButton.addEventListener("click", () =>
    withLook(saveButton, async (look) => {
      download(await ask("comparison", look), text("save-file", { age: String(look.aging.to) }));
    }),
  );
}

/** Stops asking about a face that the worker no longer holds. Its pictures stay up. */
export function forgetSitter() {
  sitter = undefined;
  sitting.renew();
  stopStrip();
  enableSaving(false);
}

/**
 * @param {Result<"choose"> | undefined} chosen nothing takes the pictures down
 * @param {PhotoAge} [age] in its photo
 */
export function showSitter(chosen, age) {
  if (chosen && chosen === sitter) return updateEstimate();
  forgetSitter();
  photoAge?.showDoubt(undefined);
  [sitter, photoAge, shownFraming] = [chosen, age, undefined];
  for (const part of document.querySelectorAll("[data-needs-face]")) part.toggleAttribute("hidden", !chosen);
  const tips = (chosen?.advice ?? []).map((tip) => make("li", {}, tip));
  element("tip-list", HTMLElement).replaceChildren(...tips);
  element("tips", HTMLElement).hidden = tips.length === 0;
  showNothing();
  updateEstimate();
}

export function updateEstimate() {
  element("poster", HTMLElement).dispatchEvent(new Event("outdated"));
  // A picture that is under way is still shown, or none would be during a drag.
  enqueue(draw, { signal: drawing.renew() });
}

/**
 * Runs `work` on what the controls ask for now, unless another face opens first.
 * @param {HTMLButtonElement} button says that it is busy meanwhile
 * @param {(look: Look) => Promise<void>} work
 */
export async function withLook(button, work) {
  const [target, framing, idle] = [enteredTarget(), chosenFraming(), saidIn(button)];
  if (!sitter || button.ariaDisabled) return;
  // Not `disabled`, which would lose the keyboard's place.
  button.ariaDisabled = "true";
  say(button, phrase("save-working"));
  const run = async () => {
    const from = photoAge?.years;
    if (from !== undefined) await work({ aging: { from, ...target }, framing });
  };
  await step(undefined, run, { signal: sitting.signal });
  button.ariaDisabled = null;
  say(button, idle);
}

/** @param {boolean} enabled */
function enableSaving(enabled) {
  for (const button of document.querySelectorAll("[data-needs-estimate]")) button.toggleAttribute("disabled", !enabled);
}

async function draw() {
  if (!sitter) return;
  const from = photoAge?.years;
  enableSaving(from !== undefined);
  if (from === undefined) return showNothing();
  showWorking();
  const [aging, framing] = [{ from, ...enteredTarget() }, chosenFraming()];
  const { picture, from: captioned, doubt } = await ask("preview", { aging, framing });
  frame(framing);
  showEstimate({ picture, aging: { ...aging, from: captioned } });
  photoAge?.showDoubt(doubt);
  fillStrip({ aging, framing }, setTarget);
}

function showNothing() {
  frame(chosenFraming());
  showEstimate(undefined);
  clearStrip();
}

/** @param {Framing} framing */
function frame(framing) {
  if (!sitter || framing === shownFraming) return;
  shownFraming = framing;
  showOriginal(sitter.originals[framing]);
}

/** @returns {Framing} */
function chosenFraming() {
  return faceOnly.checked ? "face" : "head";
}
