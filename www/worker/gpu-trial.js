// Decides whether this device's GPU is to be used. A browser may give wrong numbers and no error, and a small GPU can
// be slower than the processor beside it.

/** @import { Engine } from "./bindings.js" */
/** @import { Bindings } from "./builds.js" */
/** @import { DeviceKind } from "./protocol.js" */
import { addressOf, fetchExample } from "./assets.js";

/** Burn's matrix product takes about this much workgroup storage for each thread of a subgroup. */
const BYTES_A_THREAD = 600;
/** A visit's work, in rehearsals: a few photos and a hundred steps of the slider. Each visit compiles its kernels anew. */
const VISIT = 30;

/** @returns {Promise<string | undefined>} the name of the GPU, if there is one that is worth a trial */
export async function gpuWorthTrying() {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" }).catch(() => null);
  if (!adapter?.info) return undefined;
  const { isFallbackAdapter, vendor, architecture, device, description, subgroupMinSize = 0 } = adapter.info;
  const name = [vendor, architecture, device, description].join(" ");
  const isEmulated = isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|warp|basic render|software/i.test(name);
  const hasRoom = adapter.limits.maxComputeWorkgroupStorageSize >= BYTES_A_THREAD * subgroupMinSize;
  return hasRoom && !isEmulated ? name : undefined;
}

/** What a trial found. It holds until the site, the browser or the GPU changes. */
export class Verdict {
  #store;
  #address;

  /**
   * @param {string} release
   * @param {string} gpu
   * @param {boolean} forCases
   */
  constructor(release, gpu, forCases) {
    // The service worker keeps a store of this name for as long as it keeps the release.
    this.#store = `${addressOf("")} ${release} verdicts`;
    this.#address = addressOf(`?${new URLSearchParams({ gpu, browser: navigator.userAgent, cases: `${forCases}` })}`);
  }

  /** @returns {Promise<DeviceKind | undefined>} */
  async read() {
    const kept = await self.caches?.match(this.#address, { cacheName: this.#store }).catch(() => undefined);
    return /** @type {DeviceKind | undefined} */ (await kept?.text());
  }

  /**
   * Where the browser stores nothing, each visit has its trial.
   * @param {DeviceKind} kind
   */
  async write(kind) {
    const store = await self.caches?.open(this.#store).catch(() => undefined);
    await store?.put(this.#address, new Response(kind)).catch(() => undefined);
  }
}

/**
 * Whether the GPU's engine gives the CPU's numbers for the example and, if a verdict is wanted, would finish a visit's
 * work sooner. One that fails may still be at work.
 * @param {Record<DeviceKind, Engine>} engines
 * @param {{ bindings: Bindings, forCases: boolean, verdict: Verdict | undefined }} terms
 * @returns {Promise<boolean>}
 */
export async function passesTrial({ cpu, gpu }, { bindings, forCases, verdict }) {
  const example = await cpu.findFaces(bindings.Picture.decode(await fetchExample()));
  const rehearse = async (/** @type {Engine} */ engine) => {
    const started = performance.now();
    const numbers = await engine.rehearse(example, forCases);
    return { numbers, took: performance.now() - started };
  };
  const right = await rehearse(cpu);
  const allowed = verdict && VISIT * (await rehearse(cpu)).took;
  // First, so that a GPU that crashes or hangs costs only this visit.
  await verdict?.write("cpu");
  /** @type {Promise<undefined>} */
  const tooLate = new Promise((resolve) => allowed && setTimeout(resolve, allowed));
  const first = await Promise.race([rehearse(gpu).catch(() => undefined), tooLate]);
  if (!first?.numbers.agreesWith(right.numbers)) return false;
  if (allowed !== undefined && first.took + (VISIT - 1) * (await rehearse(gpu)).took >= allowed) return false;
  await verdict?.write("gpu");
  example.free();
  return true;
}
