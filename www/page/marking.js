// Marking the eyes and the mouth: by tapping, by dragging, or with the arrow keys.

/** @import { Marks } from "../worker/bindings.js" */
/** @import { Point } from "./board.js" */
import { element } from "../common/dom.js";
import { phrase } from "../common/text.js";
import { say } from "../common/words.js";
import { apart, lookAt, magnification, pointAt, setUpBoard, showOnBoard } from "./board.js";

/** @typedef {(Point | undefined)[]} Placed one for each ring */

const NAMES = /** @type {const} */ (["mark-first-eye", "mark-second-eye", "mark-mouth"]);
/** @type {Placed} */
const NONE = NAMES.map(() => undefined);
/** @type {Point[]} Where the keyboard finds a ring that is not placed yet. */
const WAITING = [
  [0.4, 0.4],
  [0.6, 0.4],
  [0.5, 0.6],
];
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** Of the photo's side, before zooming. */
const KEY_STEP = 0.01;
/** One eye does not tell the face's size. A large face's other eye is nearer the middle, so the view leans that way. */
const [FIRST_ZOOM, LEAN] = [2.5, 0.08];
/** From eye to eye, as a share of the window: room for a thumb on each, and for the mouth at any tilt. */
const EYES_APART = 0.28;

const section = element("marking", HTMLElement);
const prompt = element("mark-prompt", HTMLElement);
const [undo, restart] = [element("undo-mark", HTMLButtonElement), element("clear-marks", HTMLButtonElement)];
const [done, cancel] = [element("use-marks", HTMLButtonElement), element("cancel-marking", HTMLButtonElement)];
const pins = NAMES.map((_, index) => element(`pin-${index}`, HTMLButtonElement));

/** @type {WeakMap<File, Placed[]>} Each photo's marks after every change, which go when the photo does. */
const histories = new WeakMap();
/** @type {Placed[]} Of the photo that is up. */
let changes = [];

export function setUpMarking() {
  setUpBoard(points);
  element("whole-photo", HTMLElement).addEventListener("click", (event) => tap(pointAt(event.clientX, event.clientY)));
  pins.forEach((pin, index) => {
    pin.addEventListener("pointerdown", (event) => drag(pin, index, event));
    pin.addEventListener("keydown", (event) => nudge(index, event));
  });
  undo.addEventListener("click", () => goBack(() => changes.pop()));
  restart.addEventListener("click", () => goBack(() => points().length > 0 && changes.push(NONE)));
}

/**
 * @param {File} file
 * @param {ImageData} picture the whole photo
 * @param {{ use: (marks: Marks) => void, cancelled: () => void }} listeners
 */
export function showMarking(file, picture, { use, cancelled }) {
  changes = histories.get(file) ?? [];
  histories.set(file, changes);
  done.onclick = () => use(points());
  cancel.onclick = () => {
    closeMarking();
    cancelled();
  };
  section.hidden = false;
  document.body.classList.add("is-marking");
  showOnBoard(picture);
  show();
  closeIn();
  section.focus({ preventScroll: true });
  section.scrollIntoView();
}

export function closeMarking() {
  section.hidden = true;
  document.body.classList.remove("is-marking");
  showOnBoard(undefined);
  changes = [];
}

/** @returns {Placed} */
function placed() {
  return changes.at(-1) ?? NONE;
}

/** @returns {Point[]} */
function points() {
  return placed().filter((point) => point !== undefined);
}

/** @param {Point} point gets the next ring, or the nearest once all are placed */
function tap(point) {
  const next = placed().indexOf(undefined);
  const distances = points().map((other) => apart(point, other));
  place(next < 0 ? distances.indexOf(Math.min(...distances)) : next, point);
  // A user who has zoomed in further has found the face by themselves.
  if (points().length === 1 ? magnification() < FIRST_ZOOM : points().length === 2) closeIn();
}

/** @param {() => unknown} change */
function goBack(change) {
  const before = points().length;
  change();
  show();
  if (points().length !== before) closeIn();
}

/** Shows the face as large as the marks so far allow. */
function closeIn() {
  const [one, other] = points();
  const leaning = (/** @type {number} */ at) => at + Math.min(LEAN, Math.max(-LEAN, 0.5 - at));
  if (!one) lookAt([[0.5, 0.5]], 1);
  else if (!other) lookAt([[leaning(one[0]), leaning(one[1])]], FIRST_ZOOM);
  else lookAt(points(), (magnification() * EYES_APART) / Math.max(apart(one, other), Number.EPSILON));
}

/**
 * The ring keeps its distance from the thumb, which then need not hide it.
 * @param {HTMLElement} pin
 * @param {number} index
 * @param {PointerEvent} down
 */
function drag(pin, index, down) {
  const [before, from, grip] = [placed(), placed()[index], pointAt(down.clientX, down.clientY)];
  if (!from) return;
  pin.setPointerCapture(down.pointerId);
  pin.onpointermove = ({ clientX, clientY }) => {
    // A whole drag is undone at once.
    if (placed() !== before) changes.pop();
    const [x, y] = pointAt(clientX, clientY);
    place(index, [from[0] + x - grip[0], from[1] + y - grip[1]]);
  };
  pin.onlostpointercapture = () => (pin.onpointermove = null);
}

/**
 * @param {number} index
 * @param {KeyboardEvent} event
 */
function nudge(index, event) {
  const [arrow, at] = [ARROWS[event.key], placed()[index] ?? WAITING[index]];
  if (!arrow || !at) return;
  event.preventDefault();
  const length = (KEY_STEP / magnification()) * (event.shiftKey ? 5 : 1);
  const [x, y] = place(index, [at[0] + arrow[0] * length, at[1] + arrow[1] * length]);
  pins[index]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  say(prompt, phrase("mark-place", { x: Math.round(x * 100), y: Math.round(y * 100) }));
}

/**
 * @param {number} index
 * @param {Point} point
 * @returns {Point} the nearest within the photo
 */
function place(index, point) {
  /** @type {Point} */
  const within = [Math.min(1, Math.max(0, point[0])), Math.min(1, Math.max(0, point[1]))];
  changes.push(placed().map((other, ring) => (ring === index ? within : other)));
  show();
  return within;
}

function show() {
  pins.forEach((pin, index) => {
    const [x = 0, y = 0] = placed()[index] ?? WAITING[index] ?? [];
    pin.style.setProperty("inset", `${y * 100}% auto auto ${x * 100}%`);
    pin.classList.toggle("waiting", !placed()[index]);
  });
  const next = NAMES[placed().indexOf(undefined)];
  say(prompt, next ? phrase("mark-next", { part: phrase(next) }) : phrase("mark-check"));
  element("mark-problem", HTMLElement).hidden = true;
  done.disabled = !!next;
  // Not `disabled`, which would lose the keyboard's place.
  undo.ariaDisabled = String(changes.length === 0);
  restart.ariaDisabled = String(points().length === 0);
}
