// The gallery lives in the worker, and the browser stores nothing. So the page keeps the calls since the last save,
// and plays them to a new worker if the old one stops.

/** @import { Method, Request, Result } from "../worker/protocol.js" */
import { element } from "../common/dom.js";
import { ask, refusal } from "../common/session.js";
import { showActivity } from "../common/status.js";
import { announce } from "./events.js";

const offer = element("recovery", HTMLElement);

/** @type {{ method: Method, args: Request["args"] }[]} The first entry starts or opens the gallery. */
let journal = [];

/**
 * Makes a call that a new worker would need too.
 * @template {Method} M
 * @param {M} method
 * @param {Request<M>["args"]} args
 * @returns {Promise<Result<M>>}
 */
export async function record(method, ...args) {
  const result = await ask(method, ...args);
  journal.push({ method, args });
  return result;
}

/** @param {Request<"openGallery">["args"] | "new" | "closed"} origin the file that holds all there is so far */
export function restartJournal(origin) {
  if (origin === "closed") journal = [];
  else journal = [origin === "new" ? { method: "newGallery", args: [] } : { method: "openGallery", args: origin }];
}

export function offerReplay() {
  offer.hidden = journal.length === 0;
}

export async function replay() {
  offer.hidden = true;
  if (journal.length === 0) return;
  showActivity("recovery-working");
  let lost = 0;
  for (const { method, args } of journal) {
    await ask(method, ...args).catch((failure) => {
      if (failure.fatal) throw failure;
      lost++;
    });
  }
  announce("changed");
  if (lost > 0) throw refusal("recovery-partial", { count: lost });
}
