// Picks and starts the build of the web crate that suits this device.

/** @import { AssetIndex, Downloads } from "./assets.js" */
/** @import { DeviceKind } from "./protocol.js" */
import { addressOf, failAs } from "./assets.js";

/** @typedef {typeof import("./bindings.js")} Bindings */
/** @typedef {{ kind: DeviceKind, bindings: Bindings, backend: import("./bindings.js").Backend }} Engine */

/**
 * A software adapter is many times slower than the CPU build, so it does not count as a GPU.
 * @returns {Promise<DeviceKind>}
 */
export async function bestDevice() {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" }).catch(() => null);
  if (!adapter?.info) return "cpu";
  const { isFallbackAdapter, architecture, description } = adapter.info;
  const emulated = /swiftshader|llvmpipe|lavapipe|warp|basic render|software/i.test(`${architecture} ${description}`);
  return isFallbackAdapter || emulated ? "cpu" : "gpu";
}

/**
 * @param {DeviceKind} kind
 * @param {AssetIndex} index
 * @param {Downloads} downloads
 * @returns {Promise<Engine>} on the CPU, if the site has no GPU engine or the GPU would not start
 */
export async function startEngine(kind, index, downloads) {
  const { script, module } = index.engines[kind] ?? index.engines.cpu;
  /** @type {[Bindings, BufferSource]} */
  const [bindings, bytes] = await Promise.all([
    import(addressOf(script)).catch(failAs("download-failed")),
    downloads.unpack(module),
  ]);
  await bindings.default({ module_or_path: bytes }).catch(failAs("old-browser"));
  const gpu = kind === "gpu" ? await bindings.Backend.gpu() : undefined;
  return gpu ? { kind, bindings, backend: gpu } : { kind: "cpu", bindings, backend: bindings.Backend.cpu() };
}
