// What the page says about its own state: loading, working, and what went wrong.

/** @import { Failure } from "./failure.js" */
/** @import { DeviceKind, Progress } from "../worker/protocol.js" */
/** @import { TextKey } from "./text.js" */
import { element } from "./dom.js";
import { hasText, text } from "./text.js";

const loading = element("loading", HTMLElement);
const bar = element("progress", HTMLProgressElement);
const problem = element("problem", HTMLElement);
const retry = element("retry", HTMLButtonElement);

/** @param {Progress} progress */
export function showProgress({ loaded, total }) {
  loading.hidden = false;
  bar.value = total && loaded / total;
  element("progress-text", HTMLElement).textContent =
    loaded < total
      ? text("loading.progress", { loaded: Math.floor(loaded / 1e6), total: Math.ceil(total / 1e6) })
      : text("loading.starting");
}

/** @param {DeviceKind} device */
export function showReady(device) {
  loading.hidden = true;
  element("device", HTMLElement).textContent = text(`device.${device}`);
}

/** @param {TextKey} [key] nothing, when the work is done */
export function showActivity(key) {
  element("activity", HTMLElement).textContent = key ? text(key) : "";
}

/** @param {Failure} failure */
export function showProblem(failure) {
  const key = `error.${failure.code}`;
  element("problem-text", HTMLElement).textContent = hasText(key) ? text(key) : failure.message;
  if (failure.fatal) loading.hidden = true;
  retry.hidden = !failure.fatal;
  problem.hidden = false;
  problem.scrollIntoView({ block: "nearest" });
}

export function clearProblem() {
  problem.hidden = true;
}

/** @param {() => void} listener */
export function onRetry(listener) {
  retry.addEventListener("click", listener);
}
