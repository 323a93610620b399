// Times the page's worker and onnxruntime-web in turn, in one Chromium, on one thread each. Prints medians in ms.
//   node peers.js SCRATCH SMALL.jpg LARGE.jpg      (`cargo xtask bench` runs it)

import { readFile } from "node:fs/promises";
import path from "node:path";
import { newTab } from "../support/browser.js";
import { startHost } from "../support/host.js";

const [scratch, ...photos] = process.argv.slice(2);
const ORT = "web-peer/node_modules/onnxruntime-web/dist";

async function compare(photoCount) {
  const ort = await import("./peer/ort.js");
  ort.env.wasm.numThreads = 1;
  ort.env.wasm.wasmPaths = { mjs: `${location.href}/../peer/glue.js`, wasm: `${location.href}/../peer/ort.wasm` };
  const nets = {};
  for (const name of ["yunet", "sface", "encoder", "decoder"]) {
    nets[name] = await ort.InferenceSession.create(`peer/${name}.onnx`);
  }
  const client = new (await import("./common/client.js")).Client(() => {});
  await client.call("start", { device: "cpu", refetch: false });

  // The peer does the least that a page could: the browser decodes, and one look at 640 px finds the face.
  // Its crops are taken from a fixed place, and it draws nothing.
  const planes = (picture, side, gain = 1, shift = 0) => {
    const context = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
    context.drawImage(picture, 0, 0, side, side);
    const [{ data }, values] = [context.getImageData(0, 0, side, side), new Float32Array(3 * side * side)];
    for (let channel = 0; channel < 3; channel++) {
      for (let at = 0; at < side * side; at++)
        values[channel * side * side + at] = data[at * 4 + channel] * gain + shift;
    }
    return new ort.Tensor(values, [1, 3, side, side]);
  };
  let maps;
  const peerStep = () =>
    nets.decoder.run({ inputs: new ort.Tensor(new Float32Array(178).fill(0.5), [1, 178]), ...maps });
  const peerPhoto = async (file) => {
    const picture = await createImageBitmap(file);
    await nets.yunet.run({ input: planes(picture, 640) });
    await nets.sface.run({ data: planes(picture, 112) });
    maps = { ...(await nets.encoder.run({ canvas: planes(picture, 128, 1 / 127.5, -1) })) };
    delete maps.style;
    picture.close();
    await peerStep();
  };
  const ourStep = (framing, to = 18) => client.call("preview", { aging: { from: 6, to }, framing });
  const ourPhoto = async (file, screenSide = 480) => {
    await client.call("open", file, 96);
    await client.call("choose", 1, screenSide);
    await ourStep("head");
  };

  const medians = async (rounds, ...sides) => {
    const times = sides.map(() => []);
    for (let round = -3; round < rounds; round++) {
      for (const [index, side] of sides.entries()) {
        const started = performance.now();
        await side();
        if (round >= 0) times[index].push(performance.now() - started);
      }
    }
    return times.map((list) => list.sort((a, b) => a - b)[rounds >> 1]);
  };
  const files = await Promise.all(
    [...Array(photoCount).keys()].map(async (at) => (await fetch(`peer/${at}.jpg`)).blob()),
  );
  await Promise.all([ourPhoto(files[0], 128), peerPhoto(files[0])]);
  // Some steps cost more than others, so a step is a whole drag divided by its length.
  const ages = Array.from({ length: 39 }, (_, year) => 7 + year);
  const drag = (step) => async () => {
    for (const to of ages) await step(to);
  };
  const drags = await medians(
    3,
    drag((to) => ourStep("face", to)),
    drag(peerStep),
  );
  const rows = { "Browser: one slider step, face crop": drags.map((time) => time / ages.length) };
  for (const [index, size] of ["0.2", "12"].entries()) {
    const sides = [ourPhoto, peerPhoto].map((side) => () => side(files[index]));
    rows[`Browser: photo to first estimate, ${size} megapixels`] = await medians(7, ...sides);
  }
  return rows;
}

const endings = [];
const t = { after: (ending) => endings.push(ending) };
const [host, page] = [await startHost(t), await newTab(t)];
const peerFiles = {
  "ort.js": `${ORT}/ort.wasm.min.mjs`,
  "glue.js": `${ORT}/ort-wasm-simd-threaded.mjs`,
  "ort.wasm": `${ORT}/ort-wasm-simd-threaded.wasm`,
  ...Object.fromEntries(photos.map((photo, index) => [`${index}.jpg`, photo])),
};
host.alter = (file, bytes) => {
  if (file === "bench.html") return "<!doctype html><title>Benchmark</title>";
  const name = path.basename(file);
  return file.startsWith("peer/") ? readFile(path.resolve(scratch, peerFiles[name] ?? name)) : bytes;
};
try {
  await page.goto(`${host.url}bench.html`);
  console.log(JSON.stringify(await page.evaluate(compare, photos.length)));
} finally {
  for (const ending of endings) await ending();
}
