// GPUs that are too small, wrong or slow.

import assert from "node:assert/strict";
import { test } from "node:test";
import { canvasPixels, pick, setAges, visit } from "./support/browser.js";
import { portrait, siteIndex } from "./support/settings.js";

const { engines } = siteIndex();
const withGpuEngine = { skip: !engines.gpu && "the site has no GPU engine" };

/** For the worker: the software adapter passes for a phone's, with 32 KB of workgroup storage. */
const phone = (subgroupMinSize) => `
  const info = { vendor: "qualcomm", architecture: "adreno", device: "", description: "", subgroupMinSize: ${subgroupMinSize}, subgroupMaxSize: 128 };
  Object.defineProperty(GPUAdapter.prototype, "info", { value: info });
  Object.defineProperty(GPUSupportedLimits.prototype, "maxComputeWorkgroupStorageSize", { value: 32768 });`;

/** The site on such a phone. `served` alters files, and `fetched` tells whether the last visit took an engine. */
async function onPhone(t, inWorker, { query = "", served = {} } = {}) {
  const alter = (file, bytes) => (file === "worker/main.js" ? bytes + inWorker : (served[file]?.(bytes) ?? bytes));
  const { page, requested } = await visit(t, { webgpu: true, query, alter });
  page.setDefaultTimeout(120_000);
  const device = async () => /WebGPU|WebAssembly/.exec(await page.locator("#device:not(:empty)").innerText())[0];
  const fetched = (part) => requested.some((url) => url.includes(part));
  const again = async () => {
    requested.length = 0;
    await page.reload();
    return device();
  };
  return { page, device, fetched, again };
}

test("a GPU with too little workgroup storage is passed over, and its code is not downloaded", async (t) => {
  const { device, fetched } = await onPhone(t, phone(64));
  assert.equal(await device(), "WebAssembly");
  assert.ok(!fetched("assets/gpu-"));
});

test("a GPU that silently gives zeros is not used, even when it is asked for", withGpuEngine, async (t) => {
  const idle = "GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {};";
  const { page, device, fetched } = await onPhone(t, idle, { query: "?device=gpu" });
  assert.equal(await device(), "WebAssembly");
  assert.ok(fetched("assets/gpu-") && (await page.locator("#problem").isHidden()));
  await pick(page, portrait("astronaut.png"));
  await setAges(page, 38, 12);
  assert.notEqual(await canvasPixels(page, "estimate"), await canvasPixels(page, "original"));
});

for (const query of ["", "cases.html"]) {
  test(`a slow GPU is tried at “${query}” on the first visit only`, withGpuEngine, async (t) => {
    const { page, device, fetched, again } = await onPhone(t, phone(4), { query });
    assert.deepEqual([await device(), fetched("assets/gpu-")], ["WebAssembly", true]);
    assert.ok(await page.locator("#problem").isHidden());
    assert.deepEqual([await again(), fetched("assets/gpu-")], ["WebAssembly", false]);
  });
}

for (const [slower, used] of [
  ["cpu", "WebGPU"],
  ["gpu", "WebAssembly"],
]) {
  test(`of two engines that agree, the ${slower}'s is left for being slower, and is not tried again`, async (t) => {
    // Both compute on the CPU, and the worker's clock runs on by a minute whenever the slower one has.
    const standIn = `
      import { Backend, Engine as Real } from "./${engines.cpu.script}";
      export * from "./${engines.cpu.script}";
      export { default } from "./${engines.cpu.script}";
      Backend.gpu = async () => Object.assign(Backend.cpu(), { kind: "gpu" });
      let now = 0;
      performance.now = () => now;
      export class Engine extends Real {
        constructor(models, backend, forCases) {
          super(models, backend, forCases);
          this.kind = backend.kind ?? "cpu";
        }
        rehearse(...given) {
          now += this.kind === "${slower}" ? 60_000 : 1;
          return super.rehearse(...given);
        }
      }`;
    const gpu = { ...engines.cpu, script: "stand-in.js" };
    const served = {
      "stand-in.js": () => standIn,
      "stillyou-assets.json": (bytes) => JSON.stringify({ ...JSON.parse(bytes), engines: { ...engines, gpu } }),
    };
    const { device, fetched, again } = await onPhone(t, phone(4), { served });
    assert.deepEqual([await device(), fetched("example.jpg")], [used, true]);
    assert.deepEqual([await again(), fetched("example.jpg")], [used, false]);
  });
}
