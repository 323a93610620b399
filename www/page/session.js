// The page's hold on the worker: starts it, runs the user's steps in order, and starts it again after a failure.

/** @import { TextKey } from "../common/text.js" */
/** @import { DeviceKind, Method, Request, Result } from "../worker/protocol.js" */
import { Client } from "../common/client.js";
import { element } from "../common/dom.js";
import { Failure } from "../common/failure.js";
import { keepOffline } from "../common/offline.js";
import { clearProblem, onRetry, showActivity, showProblem, showProgress, showReady } from "../common/status.js";
import { text } from "../common/text.js";

/**
 * @typedef {object} Listeners
 * @property {(started: Result<"start">) => void} started
 * @property {() => void} stopped the worker is gone, with all that it held
 * @property {() => void} restarting steps queued here run on the new worker
 */

/** @type {Listeners} */
let listeners;
/** @type {Client} */
let client;
let ready = false;
let mayUseGpu = false;
let lowMemory = false;
/** The user's steps run one after another, so the page and the worker agree on whose face is open. */
let steps = Promise.resolve();
/** @type {Failure | undefined} What stopped the worker. */
let stopped;
/** @type {Failure | undefined} A failure of the GPU, which the page gets over by itself. */
let overcome;

/** @param {Listeners} given */
export function startSession(given) {
  listeners = given;
  onRetry(() => {
    lowMemory ||= stopped?.code === "crashed";
    restart();
  });
  start(askedDevice(), false);
}

/** @returns {boolean} */
export function isReady() {
  return ready;
}

/**
 * @template {Method} M
 * @param {M} method
 * @param {Request<M>["args"]} args
 * @returns {Promise<Result<M>>}
 */
export function ask(method, ...args) {
  return client.call(method, ...args);
}

/**
 * @param {TextKey | undefined} activity
 * @param {() => Promise<void>} work
 */
export function step(activity, work) {
  steps = steps.then(async () => {
    clearProblem();
    element("offer-marking", HTMLElement).hidden = true;
    showActivity(activity);
    await work().catch(report);
    showActivity();
  });
}

/** @param {unknown} thrown */
export function report(thrown) {
  if (thrown !== overcome) showProblem(Failure.from(thrown));
}

/**
 * @param {DeviceKind | undefined} device
 * @param {boolean} refetch
 */
function start(device, refetch) {
  [ready, stopped, mayUseGpu] = [false, undefined, device !== "cpu"];
  showProgress({ loaded: 0, total: 0 });
  step(undefined, async () => {
    client = new Client(showProgress, onStop);
    const started = await ask("start", { device, refetch, lowMemory, language: document.documentElement.lang });
    [ready, mayUseGpu] = [true, started.device === "gpu"];
    listeners.started(started);
    showReady(started.device);
    keepOffline(started.release);
  });
}

function restart() {
  // The CPU is the safer path after a crash, and a damaged file may have been cached.
  start(crashed() ? "cpu" : askedDevice(), stopped?.code === "damaged-model");
  listeners.restarting();
}

/** @param {Failure} failure */
function onStop(failure) {
  stopped = failure;
  listeners.stopped();
  if (!mayUseGpu || !crashed()) return report(failure);
  overcome = failure;
  if (ready) element("note", HTMLElement).textContent = text("device.fell-back");
  restart();
}

/** @returns {boolean} */
function crashed() {
  return stopped?.code === "crashed" || stopped?.code === "device";
}

/** @returns {DeviceKind | undefined} the device that the address asks for, as in `?device=cpu` */
function askedDevice() {
  const device = new URLSearchParams(location.search).get("device");
  return device === "cpu" || device === "gpu" ? device : undefined;
}
