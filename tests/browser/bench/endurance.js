// Prints, as JSON, how the page holds up under long use.
// Usage: STILLYOU_SITE=site node tests/browser/bench/endurance.js [SLIDER_STEPS] [PHOTOS]

import puppeteer from "puppeteer-core";
import { age, until } from "../support/driven.js";
import { startHost } from "../support/host.js";
import { chromiumPath, portrait } from "../support/settings.js";

const [steps = 1000, photos = 50] = process.argv.slice(2).map(Number);
const PHOTOS = ["astronaut.png", "grace_hopper.jpg"].map(portrait);

async function memory(page) {
  const [worker] = page.workers();
  await worker.client.send("HeapProfiler.collectGarbage");
  const { usedSize } = await worker.client.send("Runtime.getHeapUsage");
  // Once an engine is running, its loader gives back the running instance.
  const wasmBytes = await worker.evaluate(
    async (module) => (await (await import(module)).bindings.default()).memory.buffer.byteLength,
    new URL("worker/engine.js", page.url()).href,
  );
  return { wasmBytes, jsHeapBytes: usedSize };
}

/** From a trace, since the Long Tasks API reports nothing under 50 ms. */
async function longestTaskWhileDragging(page) {
  const slider = await page.$("#to");
  await slider.scrollIntoView();
  const { x, y, width, height } = await slider.boundingBox();
  await page.tracing.start({ categories: ["disabled-by-default-devtools.timeline", "blink.user_timing"] });
  await page.evaluate(() => performance.mark("drag"));
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  for (const end of [x, x + width, x]) await page.mouse.move(end, y + height / 2, { steps: 40 });
  await page.mouse.up();
  await until(page, "estimate-age", `Age ${await slider.evaluate(({ value }) => value)}`);
  const { traceEvents } = JSON.parse(Buffer.from(await page.tracing.stop()));
  const main = traceEvents.find(({ name }) => name === "drag");
  const tasks = traceEvents.filter(
    ({ name, pid, tid, ts, dur }) => name === "RunTask" && pid === main.pid && tid === main.tid && ts > main.ts && dur,
  );
  if (tasks.length === 0) throw new Error("the trace holds no task of the main thread");
  const longest = (field) => tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000;
  return { wallMs: longest("dur"), cpuMs: longest("tdur") };
}

/** Runs in the page. Each step waits for its picture, so none is skipped. */
async function slide(count) {
  const [slider, caption] = ["to", "estimate-age"].map((id) => document.getElementById(id));
  for (let step = 0; step < count; step++) {
    const drawn = Promise.withResolvers();
    const observer = new MutationObserver(drawn.resolve);
    observer.observe(caption, { childList: true });
    slider.value = slider.value === slider.max ? slider.min : slider.valueAsNumber + 1;
    slider.dispatchEvent(new Event("input"));
    await drawn.promise;
    observer.disconnect();
  }
}

const host = await startHost({ after() {} });
const browser = await puppeteer.launch({
  executablePath: chromiumPath(),
  args: ["--no-sandbox", "--disable-quic"],
  defaultViewport: { width: 1200, height: 900 },
  protocolTimeout: 0,
});
try {
  const page = await browser.newPage();
  await page.goto(`${host.url}?lang=en`);
  await until(page, "offline", "Ready");
  // WebAssembly's memory never shrinks, so the baseline comes after each photo has been open beside the other.
  for (const photo of [...PHOTOS, PHOTOS[0]]) await age(page, photo, 38, 20);
  const longestTask = await longestTaskWhileDragging(page);
  const before = await memory(page);
  await page.evaluate(slide, steps);
  const afterSteps = await memory(page);
  for (let count = 1; count <= photos; count++) await age(page, PHOTOS[count % 2], 38, 20);
  const afterPhotos = await memory(page);
  const device = await page.$eval("#device", ({ textContent }) => (textContent.includes("WebGPU") ? "gpu" : "cpu"));
  console.log(JSON.stringify({ device, steps, photos, longestTask, memory: { before, afterSteps, afterPhotos } }));
} finally {
  await browser.close();
  host.stop();
}
