// A page's hold on the worker: one queue of work, and a new worker when the old one stops.

/** @import { TextKey, Values } from "./text.js" */
/** @import { DeviceKind, Method, Request, Result } from "../worker/protocol.js" */
import { Client } from "./client.js";
import { Failure } from "./failure.js";
import { keepOffline } from "./offline.js";
import { clearProblem, onRetry, showActivity, showNote, showProblem, showProgress, showReady } from "./status.js";
import { phrase } from "./text.js";

/**
 * @typedef {object} Page
 * @property {() => void} stopped the worker is gone, with all that it held
 * @property {(started: Result<"start">) => Promise<void>} restore gives a new worker what the last one held
 * @property {boolean} [forCases]
 * @property {TextKey} fellBack what to say once the CPU has taken over from the GPU
 */
/**
 * @typedef {object} Terms
 * @property {AbortSignal} [signal] once it is aborted, the work is skipped
 * @property {HTMLElement} [problem] where to say what went wrong, if not at the top of the page
 */

/** The calls that give the user's file to a decoder. */
const DECODING = new Set([
  "open",
  "wholePhoto",
  "addRow",
  "addFromForm",
  "previewSheet",
  "readSheet",
  "listPeople",
  "describePerson",
]);

/** @type {Page} */
let page;
/** @type {Client} */
let client;
let queue = Promise.resolve();
/** @type {Request<"start">["args"][0] | undefined} The worker to start before any more work is done. */
let wanted;
let ready = false;
let mayUseGpu = false;
let shortOfMemory = false;
let isRestoring = false;
let isDecoding = false;
/** @type {Failure | undefined} What stopped the worker. */
let stopped;
/** @type {Failure | undefined} A failure of the GPU or of a decoder, which the page gets over by itself. */
let overcome;

/** @param {Page} given */
export function startSession(given) {
  page = given;
  onRetry(() => {
    shortOfMemory ||= stopped?.code === "crashed";
    clearProblem();
    wantWorker();
  });
  wantWorker();
}

/** @returns {boolean} */
export function isReady() {
  return ready;
}

/** @returns {boolean} whether a worker has crashed on the CPU, which is what a lack of memory looks like */
export function isShortOfMemory() {
  return shortOfMemory;
}

/**
 * Runs `work` once all earlier work is done, so that the page and the worker agree on what is open.
 * @param {() => Promise<void>} work may end early by `signal.throwIfAborted()`
 * @param {Terms} terms
 * @returns {Promise<void>} never rejects
 */
export function enqueue(work, { signal, problem } = {}) {
  queue = queue.then(async () => {
    await startWanted();
    if (signal?.aborted) return;
    await work().catch((thrown) => report(thrown, problem));
  });
  return queue;
}

/**
 * Work that the user asked for: it takes down the last problem, and says what is going on.
 * @param {TextKey | undefined} activity
 * @param {() => Promise<void>} work
 * @param {Terms} terms
 * @returns {Promise<void>} never rejects
 */
export function step(activity, work, terms = {}) {
  return enqueue(async () => {
    if (!stopped) clearProblem();
    if (terms.problem) terms.problem.hidden = true;
    showActivity(activity);
    await work().finally(showActivity);
  }, terms);
}

/**
 * Only for work in the queue.
 * @template {Method} M
 * @param {M} method
 * @param {Request<M>["args"]} args
 * @returns {Promise<Result<M>>}
 */
export async function ask(method, ...args) {
  if (isRestoring || !DECODING.has(method)) return client.call(method, ...args);
  // A panic ends the worker, but should cost no more than the file that caused it.
  const usedGpu = mayUseGpu;
  try {
    isDecoding = true;
    return await client.call(method, ...args).finally(() => (isDecoding = false));
  } catch (thrown) {
    if (thrown !== overcome) throw thrown;
  }
  await startWanted();
  if (usedGpu) return ask(method, ...args);
  throw refusal("file-undecodable");
}

/**
 * @param {TextKey} key
 * @param {Values} [values]
 * @returns {Failure}
 */
export function refusal(key, values) {
  return new Failure("refused", phrase(key, values));
}

/**
 * @param {unknown} thrown
 * @param {HTMLElement} [place]
 */
function report(thrown, place) {
  if (thrown instanceof DOMException && thrown.name === "AbortError") return;
  if (thrown !== overcome) showProblem(Failure.from(thrown), place);
  // A dialog may hide the note.
  else if (place) showProblem(refusal(page.fellBack), place);
}

function wantWorker() {
  // The CPU is the safer path after a crash, and a damaged file may have been cached.
  wanted = { device: crashed() ? "cpu" : askedDevice(), refetch: stopped?.code === "damaged-model" };
  ready = false;
  showProgress({ loaded: 0, total: 0 });
  enqueue(async () => {});
}

async function startWanted() {
  while (wanted) await startWorker(wanted).catch(report);
}

/** @param {Request<"start">["args"][0]} options */
async function startWorker(options) {
  [wanted, stopped, mayUseGpu] = [undefined, undefined, options.device !== "cpu"];
  client = new Client(showProgress, onStop);
  const started = await ask("start", { ...options, forCases: page.forCases });
  [ready, mayUseGpu] = [true, started.device === "gpu"];
  showReady(started.device);
  keepOffline(started.release);
  isRestoring = true;
  await page.restore(started).finally(() => {
    isRestoring = false;
    showActivity();
  });
}

/** @param {Failure} failure */
function onStop(failure) {
  const wasReady = ready;
  [stopped, ready] = [failure, false];
  page.stopped();
  if (mayUseGpu && crashed()) {
    if (wasReady) showNote(page.fellBack);
  } else if (isDecoding && failure.code === "panicked") {
    // The CPU fails on the file too, so a GPU that was given up for it can be used again.
    stopped = undefined;
    showNote();
  } else return report(failure);
  overcome = failure;
  wantWorker();
}

/** @returns {boolean} */
function crashed() {
  return ["crashed", "panicked", "device"].includes(stopped?.code ?? "");
}

/** @returns {DeviceKind | undefined} the device that the address asks for, as in `?device=cpu` */
function askedDevice() {
  const device = new URLSearchParams(location.search).get("device");
  return device === "cpu" || device === "gpu" ? device : undefined;
}
