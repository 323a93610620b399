// The original and the estimate, side by side or one wiped over the other.

/** @import { Aging } from "../worker/bindings.js" */
import { element, paint } from "../common/dom.js";
import { phrase } from "../common/text.js";
import { say } from "../common/words.js";

const pair = element("pair", HTMLElement);
const estimate = element("estimate", HTMLCanvasElement);
const waiting = element("estimate-waiting", HTMLElement);

export function setUpPair() {
  const wipe = element("wipe", HTMLInputElement);
  wipe.addEventListener("input", () => pair.style.setProperty("--wipe", `${wipe.value}%`));
  for (const radio of document.querySelectorAll("[name=view]")) {
    radio.addEventListener("change", () => {
      element("wiper", HTMLElement).hidden = !pair.classList.toggle("wiping", radio.getAttribute("value") === "wipe");
    });
  }
}

/** @param {ImageData} portrait */
export function showOriginal(portrait) {
  element("pictures", HTMLElement).style.setProperty("--portrait-shape", `${portrait.width} / ${portrait.height}`);
  paint(element("original", HTMLCanvasElement), portrait);
}

/**
 * The ages come with the picture, so that the captions are true of it even while the slider runs ahead.
 * @param {{ picture: ImageData, aging: Aging } | undefined} result
 */
export function showEstimate(result) {
  estimate.hidden = !result;
  waiting.hidden = !!result;
  say(waiting, phrase("estimate-needs-age"));
  say(element("original-age", HTMLElement), result ? phrase("age-value", { age: result.aging.from }) : "");
  say(element("estimate-age", HTMLElement), result ? phrase("age-value", { age: result.aging.to }) : "");
  if (result) paint(estimate, result.picture);
  else estimate.width = 0;
}

/** Says that an estimate is on its way, unless an earlier one is still up. */
export function showWorking() {
  say(waiting, phrase("estimate-working"));
}
