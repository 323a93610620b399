// Marking the eyes and the mouth: by tapping, by dragging, or with the arrow keys.

/** @import { Marks } from "../worker/bindings.js" */
import { element, paint } from "../common/dom.js";
import { phrase } from "../common/text.js";
import { say } from "../common/words.js";

const NAMES = /** @type {const} */ (["mark-first-eye", "mark-second-eye", "mark-mouth"]);
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** Of the photo's side, before zooming. */
const KEY_STEP = 0.01;

const section = element("marking", HTMLElement);
const canvas = element("whole-photo", HTMLCanvasElement);
const zoom = element("zoom", HTMLInputElement);
const prompt = element("mark-prompt", HTMLElement);
const done = element("use-marks", HTMLButtonElement);
const pins = NAMES.map((_, index) => element(`pin-${index}`, HTMLButtonElement));

/** @type {Marks} */
let marks = [];
/** The pin that the next tap moves. */
let next = 0;

export function setUpMarking() {
  canvas.addEventListener("click", (event) => {
    place(next, pointedAt(event));
    askFor(next + 1);
  });
  pins.forEach((pin, index) => {
    pin.addEventListener("pointerdown", (event) => pin.setPointerCapture(event.pointerId));
    pin.addEventListener("pointermove", (event) => {
      if (pin.hasPointerCapture(event.pointerId)) place(index, pointedAt(event));
    });
    pin.addEventListener("keydown", (event) => nudge(index, event));
  });
  zoom.addEventListener("input", () => {
    section.style.setProperty("--zoom", zoom.value);
    pins[0]?.scrollIntoView({ block: "nearest", inline: "center" });
  });
  element("cancel-marking", HTMLElement).addEventListener("click", closeMarking);
}

/**
 * @param {ImageData} picture the whole photo
 * @param {(marks: Marks) => void} onDone
 */
export function showMarking(picture, onDone) {
  paint(canvas, picture);
  section.style.setProperty("--shape", String(picture.width / picture.height));
  section.style.setProperty("--zoom", (zoom.value = "1"));
  marks = [];
  place(0, [0.4, 0.4]);
  place(1, [0.6, 0.4]);
  place(2, [0.5, 0.6]);
  // A pin that waits its turn must not take a tap meant for the photo under it.
  for (const pin of pins) pin.classList.add("waiting");
  askFor(0);
  done.disabled = true;
  done.onclick = () => onDone([...marks]);
  section.hidden = false;
  document.body.classList.add("is-marking");
  section.focus();
}

export function closeMarking() {
  section.hidden = true;
  document.body.classList.remove("is-marking");
  canvas.width = 0;
}

/** @param {number} index */
function askFor(index) {
  next = index % NAMES.length;
  const name = NAMES[index];
  say(prompt, name ? phrase("mark-next", { part: phrase(name) }) : phrase("mark-check"));
}

/**
 * @param {number} index
 * @param {KeyboardEvent} event
 */
function nudge(index, event) {
  const [arrow, at] = [ARROWS[event.key], marks[index]];
  if (!arrow || !at) return;
  event.preventDefault();
  const length = (KEY_STEP / zoom.valueAsNumber) * (event.shiftKey ? 5 : 1);
  const [x, y] = place(index, [at[0] + arrow[0] * length, at[1] + arrow[1] * length]);
  pins[index]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  say(prompt, phrase("mark-place", { x: Math.round(x * 100), y: Math.round(y * 100) }));
}

/**
 * @param {number} index
 * @param {[number, number]} point
 * @returns {[number, number]} the nearest point within the photo
 */
function place(index, point) {
  const [x, y] = [Math.min(1, Math.max(0, point[0])), Math.min(1, Math.max(0, point[1]))];
  pins[index]?.style.setProperty("inset", `${y * 100}% auto auto ${x * 100}%`);
  pins[index]?.classList.remove("waiting");
  done.disabled = pins.some((pin) => pin.classList.contains("waiting"));
  return (marks[index] = [x, y]);
}

/**
 * @param {MouseEvent} event
 * @returns {[number, number]}
 */
function pointedAt({ clientX, clientY }) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}
