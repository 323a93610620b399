// What the page says about its own state: loading, working, and what went wrong.

/** @import { Words } from "./words.js" */
/** @import { Failure } from "./failure.js" */
/** @import { DeviceKind, Progress } from "../worker/protocol.js" */
/** @import { TextKey } from "./text.js" */
import { element } from "./dom.js";
import { hasText, phrase } from "./text.js";
import { say } from "./words.js";

const loading = element("loading", HTMLElement);
const bar = element("progress", HTMLProgressElement);
const problem = element("problem", HTMLElement);
const retry = element("retry", HTMLButtonElement);

/** @param {Progress} progress */
export function showProgress({ loaded, total }) {
  loading.hidden = false;
  bar.value = total && loaded / total;
  say(
    element("progress-text", HTMLElement),
    loaded < total
      ? phrase("loading-progress", { loaded: Math.floor(loaded / 1e6), total: Math.ceil(total / 1e6) })
      : phrase("loading-starting"),
  );
}

/** @param {DeviceKind} device */
export function showReady(device) {
  loading.hidden = true;
  say(element("device", HTMLElement), phrase(`device-${device}`));
}

/**
 * @param {TextKey} [key] nothing, when the work is done
 * @param {Record<string, number>} [values]
 */
export function showActivity(key, values) {
  say(element("activity", HTMLElement), key ? phrase(key, values) : "");
}

/** @param {TextKey} [key] nothing takes the note down */
export function showNote(key) {
  say(element("note", HTMLElement), key ? phrase(key) : "");
}

/**
 * @param {Failure} failure
 * @returns {Words} the engine's own words, unless the remedy in a browser is another
 */
export function wordsFor(failure) {
  const key = `error-${failure.code}`;
  return hasText(key) ? phrase(key) : failure.words;
}

/**
 * @param {Failure} failure
 * @param {HTMLElement} [place] where to say it, if not at the top of the page
 */
export function showProblem(failure, place) {
  if (failure.fatal) {
    loading.hidden = true;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  }
  if (place && !failure.fatal) {
    say(place, wordsFor(failure));
    return reveal(place);
  }
  say(element("problem-text", HTMLElement), wordsFor(failure));
  retry.hidden = !failure.fatal;
  for (const remedy of problem.querySelectorAll("[data-remedies]")) {
    remedy.toggleAttribute("hidden", remedy.getAttribute("data-remedies") !== failure.code);
  }
  reveal(problem);
}

/** @param {HTMLElement} place */
function reveal(place) {
  place.hidden = false;
  place.scrollIntoView({ block: "nearest" });
}

export function clearProblem() {
  problem.hidden = true;
}

/** @param {() => void} listener */
export function onRetry(listener) {
  retry.addEventListener("click", listener);
}
