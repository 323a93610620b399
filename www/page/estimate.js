// Keeps the pictures true to the controls, and saves them.

/** @import { Framing, Look, Result } from "../worker/protocol.js" */
import { download, element } from "../common/dom.js";
import { latestOnly } from "../common/latest.js";
import { text } from "../common/text.js";
import { currentAging, setAges } from "./ages.js";
import { showEstimate, showOriginal, showWorking } from "./pair.js";
import { ask, report, step } from "./session.js";
import { clearStrip, fillStrip } from "./strip.js";

const choices = element("choices", HTMLFormElement);
const saveButton = element("save", HTMLButtonElement);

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
      download(await ask("comparison", look), text("save.file", { age: String(look.aging.to) }));
    }),
  );
}

/** Stops asking about a face that the worker no longer holds. Its pictures stay up. */
export function forgetSitter() {
  sitter = undefined;
  enableSaving();
}

/** @param {Result<"choose"> | undefined} chosen */
export function showSitter(chosen) {
  [sitter, shownFraming] = [chosen, undefined];
  for (const id of ["pictures", "controls"]) element(id, HTMLElement).hidden = !chosen;
  const tips = (chosen?.advice ?? []).map((tip) => Object.assign(document.createElement("li"), { textContent: tip }));
  element("tip-list", HTMLElement).replaceChildren(...tips);
  element("tips", HTMLElement).hidden = tips.length === 0;
  showNothing();
  updateEstimate();
}

export function updateEstimate() {
  enableSaving();
  element("poster", HTMLElement).dispatchEvent(new Event("outdated"));
  draw().catch(report);
}

/**
 * Runs `work` on what the controls ask for now, unless another face opens first.
 * @param {HTMLButtonElement} button says that it is busy meanwhile
 * @param {(look: Look) => Promise<void>} work
 */
export function withLook(button, work) {
  const [look, askedFor, label] = [currentLook(), sitter, button.textContent];
  if (!look || !askedFor || button.ariaDisabled) return;
  // Not `disabled`, which would lose the keyboard's place.
  Object.assign(button, { ariaDisabled: "true", textContent: text("save.working") });
  step(undefined, async () => {
    try {
      if (askedFor === sitter) await work(look);
    } finally {
      Object.assign(button, { ariaDisabled: null, textContent: label });
    }
  });
}

/** @returns {Look | undefined} */
function currentLook() {
  const aging = currentAging();
  return aging && { aging, framing: chosenFraming };
}

function enableSaving() {
  for (const button of document.querySelectorAll("[data-needs-estimate]")) {
    button.toggleAttribute("disabled", !sitter || !currentAging());
  }
}

const draw = latestOnly(async () => {
  const [look, drawnFor] = [currentLook(), sitter];
  if (!drawnFor) return;
  if (!look) return showNothing();
  showWorking();
  const { picture, framing, doubt } = await ask("preview", look);
  if (drawnFor !== sitter) return;
  frame(framing);
  showEstimate({ picture, aging: look.aging });
  const question = doubt === undefined ? "" : text("from.doubt", { age: Math.round(doubt) });
  if (element("doubt", HTMLElement).textContent !== question) element("doubt", HTMLElement).textContent = question;
  fillStrip(
    { aging: look.aging, framing },
    () => drawnFor === sitter,
    (to) => setAges({ to }),
  );
});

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
