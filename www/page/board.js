// The whole photo, enlarged and moved within its window.

import { element, paint } from "../common/dom.js";
/** @typedef {[x: number, y: number]} Point as shares of the photo's width and height */

const viewport = element("viewport", HTMLElement);
const canvas = element("whole-photo", HTMLCanvasElement);
/** Counts doublings, so that each step of it looks as large as the last. */
const slider = element("zoom", HTMLInputElement);

/** @param {() => Point[]} wanted what to keep in the middle as the user zooms, if anything */
export function setUpBoard(wanted) {
  slider.addEventListener("input", () => {
    const { left, top, width, height } = viewport.getBoundingClientRect();
    const points = wanted();
    lookAt(points.length > 0 ? points : [pointAt(left + width / 2, top + height / 2)], magnification());
  });
}

/** @param {ImageData | undefined} picture nothing takes the photo down */
export function showOnBoard(picture) {
  if (!picture) return void (canvas.width = 0);
  paint(canvas, picture);
  viewport.style.setProperty("--shape", String(picture.width / picture.height));
}

/** @returns {number} 1 while the whole photo shows */
export function magnification() {
  return 2 ** slider.valueAsNumber;
}

/**
 * @param {Point[]} points their middle comes to the window's
 * @param {number} times as near to it as the slider goes
 */
export function lookAt(points, times) {
  slider.valueAsNumber = Math.log2(times);
  viewport.style.setProperty("--zoom", String(magnification()));
  const middle = (/** @type {0 | 1} */ axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  viewport.scrollTo(
    middle(0) * canvas.clientWidth - viewport.clientWidth / 2,
    middle(1) * canvas.clientHeight - viewport.clientHeight / 2,
  );
}

/**
 * @param {Point} one
 * @param {Point} other
 * @returns {number} how far apart they are now, as a share of the window's shorter side
 */
export function apart([x, y], [otherX, otherY]) {
  const pixels = Math.hypot((x - otherX) * canvas.clientWidth, (y - otherY) * canvas.clientHeight);
  return pixels / Math.min(viewport.clientWidth, viewport.clientHeight);
}

/**
 * @param {number} x in the browser's window
 * @param {number} y
 * @returns {Point}
 */
export function pointAt(x, y) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return [(x - left) / width, (y - top) / height];
}
