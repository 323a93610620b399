// Picks and starts the build of the web crate that suits this device.

/** @import { AssetIndex, Downloads, EngineFiles } from "./assets.js" */
/** @import { DeviceKind } from "./protocol.js" */
import { addressOf, failAs } from "./assets.js";
import { post } from "./post.js";

/** @typedef {typeof import("./bindings.js")} Bindings */
/** @typedef {{ kind: DeviceKind, bindings: Bindings, backend: import("./bindings.js").Backend }} Build */

/**
 * @param {DeviceKind} kind
 * @param {AssetIndex} index
 * @param {Downloads} downloads
 * @returns {Promise<Build>} on the CPU, if the site has no GPU engine or the GPU would not start
 */
export async function startBuild(kind, index, downloads) {
  const { cpu, gpu } = index.engines;
  // The offline copy holds the GPU engine only on a device that has used it.
  const withGpu = kind === "gpu" && gpu ? await load(gpu, downloads).catch(() => undefined) : undefined;
  if (withGpu) reportLostDevices();
  const backend = await withGpu?.Backend.gpu();
  const bindings = withGpu ?? (await load(cpu, downloads));
  return backend ? { kind, bindings, backend } : { kind: "cpu", bindings, backend: bindings.Backend.cpu() };
}

/**
 * @param {EngineFiles} files
 * @param {Downloads} downloads
 * @returns {Promise<Bindings>}
 */
async function load({ script, module }, downloads) {
  /** @type {[Bindings, BufferSource]} */
  const [bindings, bytes] = await Promise.all([
    import(addressOf(script)).catch(failAs("download-failed")),
    downloads.unpack(module),
  ]);
  await bindings.default({ module_or_path: bytes }).catch(failAs("old-browser"));
  bindings.onPanic(() => post({ failure: { code: "panicked", words: "", fatal: true } }));
  return bindings;
}

/** The engine keeps its device to itself, and would go on sending work to one that is lost. */
function reportLostDevices() {
  if (!("GPUAdapter" in self)) return;
  const request = GPUAdapter.prototype.requestDevice;
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    const device = await request.call(this, descriptor);
    device.lost.then(({ message }) => post({ failure: { code: "device", words: message, fatal: true } }));
    return device;
  };
}
