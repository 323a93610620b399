// The networks in the browser, against the reference's tensors.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pageWithHooks } from "./support/hooks.js";
import { fgnet } from "./support/settings.js";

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
async function trace({ crop, canvas }) {
  const { kind, bindings, backend } = window.build;
  const weights = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());
  const results = { kind };
  for (const generator of ["detail", "paper"]) {
    const models = new Map([
      ...window.models,
      ["fam", await weights("shift")],
      ["generator", await weights(generator)],
    ]);
    const engine = new bindings.Engine(models, backend);
    results[generator] = JSON.parse(
      await engine.trace(new Float32Array(crop), new Float32Array(canvas), { from: 5, to: 20 }),
    );
  }
  return JSON.stringify(results);
}

/** Runs in the page. */
async function traceMesh(landmarks) {
  const { kind, bindings, backend } = window.build;
  const picture = bindings.Picture.decode(new Uint8Array(await (await fetch("photo")).arrayBuffer()));
  const engine = new bindings.Engine(window.models, backend);
  return { kind, points: [...(await engine.trace_mesh(picture, new Float32Array(landmarks)))] };
}

for (const device of ["cpu", "gpu"]) {
  test(`the networks match the reference on the ${device}`, { skip }, async (t) => {
    const golden = tensors(reference("golden/002A05-to-20.safetensors"));
    const weights = ["shift", "detail", "paper"].map((name) => [name, reference(`weights/${name}.safetensors`)]);
    const page = await pageWithHooks(t, device, Object.fromEntries(weights));
    const { kind, detail, paper } = JSON.parse(
      await page.evaluate(trace, { crop: golden.crop, canvas: golden.canvas }),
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

  test(`the mesh matches the reference on the ${device}`, { skip }, async (t) => {
    const { landmarks, mesh } = tensors(reference("golden/002A05-grown-to-20.safetensors"));
    const page = await pageWithHooks(t, device, { photo: readFileSync(fgnet("002A05.JPG")) });
    const { kind, points } = await page.evaluate(traceMesh, landmarks);
    assert.equal(kind, device);
    assert.deepEqual([points.length, mesh.length], [468 * 3, 468 * 3]);
    const distance = (at) => Math.hypot(points[at] - mesh[at], points[at + 1] - mesh[at + 1]);
    const farthest = Math.max(...Array.from({ length: 468 }, (_, point) => distance(3 * point)));
    t.diagnostic(`the farthest point is ${farthest.toFixed(3)} px away`);
    assert.ok(farthest <= 0.3, `${farthest} px`);
  });
}
