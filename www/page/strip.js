// The same face at several ages. Pressing one shows it large.

/** @import { Look } from "../worker/bindings.js" */
import { element, make, paint } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { ask, enqueue } from "../common/session.js";
import { phrase } from "../common/text.js";

const MILESTONES = [3, 6, 10, 14, 18, 25, 35, 45];
const COUNT = 5;

const strip = element("strip", HTMLElement);
const slider = element("to", HTMLInputElement);

/** What the strip shows or is drawing: all of a look but its target. */
let drawn = "";
const drawing = new Latest();

/** Leaves up what is drawn so far. */
export function stopStrip() {
  drawn = "";
  drawing.renew();
}

export function clearStrip() {
  stopStrip();
  strip.hidden = true;
  strip.replaceChildren();
}

/**
 * @param {Look} look
 * @param {(age: number) => void} onPick
 */
export async function fillStrip({ aging, framing }, onPick) {
  const key = JSON.stringify([aging.from, aging.sex, framing]);
  if (key === drawn) return;
  drawn = key;
  const signal = drawing.renew();
  const tiles = agesAfter(aging.from).map((to) => {
    const canvas = make("canvas");
    const button = make("button", {}, canvas, phrase("age-value", { age: to }));
    button.addEventListener("click", () => onPick(to));
    return { to, button, canvas };
  });
  strip.replaceChildren(...tiles.map(({ button }) => button));
  strip.hidden = false;
  // One at a time, so that the slider never waits for more than one of them.
  for (const { to, canvas } of tiles) {
    const look = { aging: { ...aging, to }, framing };
    await enqueue(async () => paint(canvas, (await ask("preview", look)).picture), { signal });
  }
}

/**
 * @param {number} from
 * @returns {number[]} the next milestones, with earlier ones where too few are left
 */
function agesAfter(from) {
  const fit = MILESTONES.filter((age) => age >= Number(slider.min) && age <= Number(slider.max));
  const passed = fit.filter((age) => age <= from).length;
  return fit.slice(Math.max(0, Math.min(passed, fit.length - COUNT))).slice(0, COUNT);
}
