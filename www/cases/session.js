// The page's hold on the worker, in which the gallery lives. The browser stores nothing, so the page keeps a
// journal of the calls since the last save, and plays it to a new worker if the old one stops.

/** @import { TextKey } from "../common/text.js" */
/** @import { DeviceKind, Method, Request, Result } from "../worker/protocol.js" */
import { Client } from "../common/client.js";
import { element } from "../common/dom.js";
import { Failure } from "../common/failure.js";
import { keepOffline } from "../common/offline.js";
import { clearProblem, showActivity, showProblem, showProgress, showReady } from "../common/status.js";
import { hasText, text } from "../common/text.js";
import { today } from "../common/today.js";

/** @type {Client} */
let client;
/** @type {{ method: Method, args: Request["args"] }[]} The first entry starts or opens the gallery. */
let journal = [];
let steps = Promise.resolve();
/** @type {Failure | undefined} What stopped the worker. */
let stopped;

/** `edited`: there is something new to save. `changed`: views are out of date. `reset`: views must forget it all. */
export const events = new EventTarget();

/** @param {("edited" | "changed" | "reset")[]} names */
export function announce(...names) {
  for (const name of names) events.dispatchEvent(new Event(name));
}

/** Starts a worker. After a failure, it also brings the gallery back. */
export function start() {
  const asked = new URLSearchParams(location.search).get("device");
  const crashed = stopped?.code === "crashed" || stopped?.code === "device";
  /** @type {DeviceKind | undefined} */
  const device = crashed ? "cpu" : asked === "cpu" || asked === "gpu" ? asked : undefined;
  const refetch = stopped?.code === "damaged-model";
  clearProblem();
  showProgress({ loaded: 0, total: 0 });
  enqueue(async () => {
    stopped = undefined;
    element("recovery", HTMLElement).hidden = true;
    client = new Client(showProgress);
    const started = await client.call("start", { device, refetch });
    showReady(started.device);
    keepOffline(started.release);
  });
  if (journal.length > 0) step("recovery.working", replay);
}

async function replay() {
  let lost = 0;
  for (const { method, args } of journal) {
    await client.call(method, ...args).catch((/** @type {Failure} */ failure) => {
      if (failure.fatal) throw failure;
      lost++;
    });
  }
  announce("changed");
  if (lost > 0) throw refusal("recovery.partial", { count: lost });
}

/**
 * Runs `work` once all earlier work is done, so that the page and the worker always agree on the gallery.
 * @param {() => Promise<void>} work
 * @param {HTMLElement} [problem] where to say what went wrong, if not at the top of the page
 * @returns {Promise<void>} never rejects
 */
export function enqueue(work, problem) {
  steps = steps.then(work).catch((thrown) => report(Failure.from(thrown), problem));
  return steps;
}

/**
 * Work that the user asked for.
 * @param {TextKey | undefined} activity
 * @param {() => Promise<void>} work
 * @param {HTMLElement} [problem]
 * @returns {Promise<void>}
 */
export function step(activity, work, problem) {
  return enqueue(async () => {
    if (stopped) throw stopped;
    clearProblem();
    if (problem) problem.hidden = true;
    showActivity(activity);
    try {
      await client.call("localise", document.documentElement.lang, today());
      await work();
    } finally {
      showActivity();
    }
  }, problem);
}

/**
 * @param {Failure} failure
 * @param {HTMLElement | undefined} problem
 */
function report(failure, problem) {
  if (failure.fatal) {
    stopped = failure;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    element("recovery", HTMLElement).hidden = journal.length === 0;
  }
  if (!problem || failure.fatal) return showProblem(failure);
  problem.textContent = wordsFor(failure);
  problem.hidden = false;
  problem.scrollIntoView({ block: "nearest" });
}

/**
 * A call that leaves the gallery as it is.
 * @template {Method} M
 * @param {M} method
 * @param {Request<M>["args"]} args
 * @returns {Promise<Result<M>>}
 */
export function ask(method, ...args) {
  return client.call(method, ...args);
}

/**
 * A call that a new worker would need too.
 * @template {Method} M
 * @param {M} method
 * @param {Request<M>["args"]} args
 * @returns {Promise<Result<M>>}
 */
export async function record(method, ...args) {
  const result = await client.call(method, ...args);
  journal.push({ method, args });
  return result;
}

/**
 * Starts the journal afresh.
 * @param {Request<"openGallery">["args"] | "new" | "closed"} origin the file that holds all there is so far
 */
export function restartJournal(origin) {
  if (origin === "closed") journal = [];
  else journal = [origin === "new" ? { method: "newGallery", args: [] } : { method: "openGallery", args: origin }];
}

/**
 * @param {TextKey} key
 * @param {Record<string, number | string>} [values]
 * @returns {Failure}
 */
export function refusal(key, values) {
  return new Failure("worded", text(key, values));
}

/**
 * @param {Failure} failure
 * @returns {string}
 */
export function wordsFor(failure) {
  const key = `error.${failure.code}`;
  return hasText(key) ? text(key) : failure.message;
}
