// Keeps the pictures true to the controls, and saves them.

/** @import { Look } from "../worker/bindings.js" */
/** @import { Result } from "../worker/protocol.js" */
import { download, element } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { ask, enqueue, step } from "../common/session.js";
import { text } from "../common/text.js";
import { enteredAges, readAging, setAges } from "./ages.js";
import { showEstimate, showOriginal, showWorking } from "./pair.js";
import { clearStrip, fillStrip, stopStrip } from "./strip.js";

/** @typedef {keyof Result<"choose">["originals"]} Framing */

const choices = element("choices", HTMLFormElement);
const saveButton = element("save", HTMLButtonElement);
/** Lasts while the worker holds this face. */
const sitting = new Latest();
const drawing = new Latest();

/** @type {Result<"choose"> | undefined} The face that the worker is ready to age. */
let sitter;
/** @type {Framing | undefined} Until the user chooses, the ages do. */
let chosenFraming;
/** @type {Framing | undefined} */
let shownFraming;

export function setUpEstimate() {
  for (const radio of framings()) {
    radio.addEventListener("click", () => {
      chosenFraming = radio.value === "face" ? "face" : "head";
      updateEstimate();
    });
  }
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

/** @param {Result<"choose"> | undefined} chosen */
export function showSitter(chosen) {
  forgetSitter();
  [sitter, shownFraming] = [chosen, undefined];
  for (const id of ["pictures", "controls"]) element(id, HTMLElement).hidden = !chosen;
  const tips = (chosen?.advice ?? []).map((tip) => Object.assign(document.createElement("li"), { textContent: tip }));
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
  const [entered, framing, label] = [enteredAges(), chosenFraming, button.textContent];
  if (!sitter || button.ariaDisabled) return;
  // Not `disabled`, which would lose the keyboard's place.
  Object.assign(button, { ariaDisabled: "true", textContent: text("save-working") });
  const run = async () => {
    const aging = await readAging(entered);
    if (aging) await work({ aging, framing });
  };
  await step(undefined, run, { signal: sitting.signal });
  Object.assign(button, { ariaDisabled: null, textContent: label });
}

/** @param {boolean} enabled */
function enableSaving(enabled) {
  for (const button of document.querySelectorAll("[data-needs-estimate]")) button.toggleAttribute("disabled", !enabled);
}

async function draw() {
  if (!sitter) return;
  const aging = await readAging(enteredAges());
  enableSaving(!!aging);
  if (!aging) return showNothing();
  showWorking();
  const { picture, framing, doubt } = await ask("preview", { aging, framing: chosenFraming });
  // A generator that draws only the canvas shows it for either framing.
  frame(framing === "canvas" ? (chosenFraming ?? "face") : framing);
  showEstimate({ picture, aging });
  const question = doubt === undefined ? "" : text("from-doubt", { age: Math.round(doubt) });
  if (element("doubt", HTMLElement).textContent !== question) element("doubt", HTMLElement).textContent = question;
  fillStrip({ aging, framing }, (to) => setAges({ to }));
}

function showNothing() {
  frame(chosenFraming ?? "head");
  showEstimate(undefined);
  clearStrip();
  element("doubt", HTMLElement).textContent = "";
}

/** @param {Framing} framing */
function frame(framing) {
  if (!sitter || framing === shownFraming) return;
  shownFraming = framing;
  showOriginal(sitter.originals[framing]);
  for (const radio of framings()) radio.checked = radio.value === framing;
}

/** @returns {HTMLInputElement[]} */
function framings() {
  return [...choices.querySelectorAll("input")].filter(({ name }) => name === "framing");
}
