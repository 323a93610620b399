// The one engine that this worker runs.

/** @import { AgeLimits, Engine, Locale } from "./bindings.js" */
/** @import { Bindings } from "./builds.js" */
/** @import { DeviceKind } from "./protocol.js" */
import { Failure } from "../common/failure.js";
import { Downloads, fetchIndex } from "./assets.js";
import { startBuild } from "./builds.js";
import { Verdict, gpuWorthTrying, passesTrial } from "./gpu-trial.js";
import { post } from "./post.js";

/** @type {Bindings} */
export let bindings;
/** @type {Engine} */
export let engine;
/** @type {Locale} */
let locale;

/**
 * Loads the engine and the page's models. It comes before any other call.
 * @param {{ device: DeviceKind | undefined, refetch: boolean, forCases?: boolean }} options `refetch` passes over the
 * browser's cache
 * @returns {Promise<{ device: DeviceKind, ages: AgeLimits | undefined, release: string }>}
 */
export async function start({ device, refetch, forCases = false }) {
  const needs = ["WebAssembly", "DecompressionStream", "OffscreenCanvas"];
  if (!needs.every((name) => name in self)) throw new Failure("old-browser");
  const [index, gpu] = await Promise.all([fetchIndex(), device ? undefined : gpuWorthTrying()]);
  const verdict = gpu === undefined ? undefined : new Verdict(index.release, gpu, forCases);
  const known = await verdict?.read();
  const wanted = device ?? known ?? (verdict ? "gpu" : "cpu");
  const downloads = new Downloads((progress) => post({ progress }), refetch ? "reload" : "default");
  // A host's own matcher serves the cases, and the family's page keeps the one that its pictures need.
  const isUsed = (/** @type {string} */ name) =>
    forCases ? !(`own_${name}` in index.models) : !name.startsWith("own_");
  const used = Object.fromEntries(Object.entries(index.models).filter(([name]) => isUsed(name)));
  const [build, models] = await Promise.all([startBuild(wanted, index, downloads), downloads.unpackAll(used)]);
  bindings = build.bindings;
  bindings.localise(locale);
  engine = new bindings.Engine(models, build.backend, forCases);
  if (build.kind === "gpu" && !known) {
    const cpu = new bindings.Engine(models, bindings.Backend.cpu(), forCases);
    // The page then starts a worker that has never held the GPU.
    if (!(await passesTrial({ cpu, gpu: engine }, { bindings, forCases, verdict }))) throw new Failure("device");
    cpu.free();
  }
  return { device: build.kind, ages: forCases ? undefined : engine.ageLimits(), release: index.release };
}

/** @param {Locale} given the language of the files that the engine makes, and the date by which it reckons ages */
export function localise(given) {
  locale = given;
  bindings?.localise(locale);
}
