// The networks in the browser, against the reference's tensors.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { visit } from "./support/browser.js";

const research = process.env.STILLYOU_RESEARCH;
const skip = !research && "STILLYOU_RESEARCH is not set";
const reference = (file) => readFileSync(path.join(research, "reference", file));

function tensors(file) {
  const start = 8 + file.readUInt32LE(0);
  const read = ([from, to]) => [...new Float32Array(new Uint8Array(file.subarray(start + from, start + to)).buffer)];
  const header = Object.entries(JSON.parse(file.subarray(8, start)));
  return Object.fromEntries(header.map(([name, { data_offsets }]) => [name, read(data_offsets)]));
}

const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

/** Runs in the page. */
async function trace({ device, crop, canvas }) {
  const { Downloads, fetchIndex } = await import("./worker/assets.js");
  const { startEngine } = await import("./worker/engine.js");
  const [index, downloads] = [await fetchIndex(), new Downloads(() => {}, "default")];
  const { kind, bindings, backend } = await startEngine(device, index, downloads);
  const weights = async (name) => new Uint8Array(await (await fetch(`weights/${name}.safetensors`)).arrayBuffer());
  const matcher = await downloads.unpack(index.models.matcher);
  const results = { kind };
  for (const generator of ["detail", "paper"]) {
    const ager = new bindings.Ager(matcher, await weights("shift"), await weights(generator), backend);
    results[generator] = await ager.trace(new Float32Array(crop), new Float32Array(canvas), { from: 5, to: 20 });
  }
  return JSON.stringify(results);
}

for (const device of ["cpu", "gpu"]) {
  test(`the networks match the reference on the ${device}`, { skip }, async (t) => {
    const golden = tensors(reference("golden/002A05-to-20.safetensors"));
    const { page } = await visit(t, {
      webgpu: device === "gpu",
      alter(file, bytes) {
        if (file === "index.html") return "<!doctype html>";
        return file.startsWith("weights/") ? reference(file) : bytes;
      },
    });
    const { kind, detail, paper } = JSON.parse(
      await page.evaluate(trace, { device, crop: golden.crop, canvas: golden.canvas }),
    );
    assert.equal(kind, device);

    for (const name of ["identity", "aged"]) {
      const likeness = cosine(detail[name], golden[name]);
      t.diagnostic(`${name}: cosine ${likeness.toFixed(7)}`);
      assert.ok(likeness >= 0.9999, `${name}: ${likeness}`);
    }
    const pictures = { colour: detail.colour, flow: detail.flow, face: detail.face, paper: paper.face };
    for (const [name, values] of Object.entries(pictures)) {
      assert.equal(values.length, golden[name].length, name);
      const error = values.reduce((worst, value, i) => Math.max(worst, Math.abs((value ?? NaN) - golden[name][i])), 0);
      t.diagnostic(`${name}: largest difference ${error.toExponential(1)}`);
      assert.ok(error <= 1e-3, `${name}: ${error}`);
    }
  });
}
