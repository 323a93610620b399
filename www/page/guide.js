// Leads from one step to the next, and keeps each clear of the pictures, which stay in view on a phone.

import { element } from "../common/dom.js";

const studio = element("studio", HTMLElement);
const pictures = element("pictures", HTMLElement);
const sex = element("sex", HTMLElement);

/** @type {HTMLElement | undefined} */
let next;
/** @type {HTMLElement | undefined} */
let photosNeed;

export function setUpGuide() {
  // A browser takes a control that lies under the pictures to be in view.
  studio.addEventListener("focusin", revealFocus);
  // A remark that comes up, or a keyboard, may push it out again. But a problem that shows above comes first.
  const resizing = new ResizeObserver(() => studio.getBoundingClientRect().top < 1 && revealFocus());
  for (const part of [pictures, element("facts", HTMLElement)]) resizing.observe(part);
  sex.addEventListener("input", () => {
    const wasLast = next === sex;
    pointOut(photosNeed);
    if (wasLast && getComputedStyle(pictures).position === "sticky") {
      const behavior = matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth";
      sex.scrollIntoView({ behavior });
    }
  });
}

/** @param {HTMLElement | undefined} need the first thing that a photo still needs. The sex comes after those */
export function pointOut(need) {
  photosNeed = need;
  next?.classList.remove("next");
  next = need ?? (sex.querySelector(":checked") ? undefined : sex);
  next?.classList.add("next");
}

/** Takes the keyboard and the eye to what is pointed out, or else to the age to draw. */
export function goToNext() {
  const step = next ?? element("target", HTMLElement);
  const control = step.querySelector("input, button");
  if (control instanceof HTMLElement) control.focus({ preventScroll: true, focusVisible: true });
  reveal(step);
}

/** Starts at the pictures, with no keyboard over them. */
export function goToStudio() {
  studio.focus({ preventScroll: true });
  studio.scrollIntoView();
  if (photosNeed) reveal(photosNeed);
}

/** Not after a tap, as the control would move from under the thumb. A date's own button does not count as its focus. */
function revealFocus() {
  reveal(studio.querySelector(":focus-visible, [type=date]:focus-within"));
}

/** @param {Element | null} part */
function reveal(part) {
  studio.style.setProperty("--pictures-height", `${pictures.offsetHeight}px`);
  part?.scrollIntoView({ block: "nearest" });
}
