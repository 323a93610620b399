// From a photo to a saved picture, as a visitor does it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { canvasPixels, drop, estimateAt, newTab, pick, readyOffline, save, setAges, visit } from "./support/browser.js";
import { startHost } from "./support/host.js";
import { agedNatively, captionTop, decode, psnr, twoFaces } from "./support/pictures.js";
import { portrait, setting } from "./support/settings.js";

const ASTRONAUT = portrait("astronaut.png");

/** The caption strip is left out, as the two fronts use different fonts. */
function assertLikeNative(t, saved, native) {
  const ours = decode(saved.bytes);
  assert.deepEqual([ours.width, ours.height], [native.width, native.height]);
  const likeness = psnr(ours, native);
  t.diagnostic(`${likeness.toFixed(1)} dB from the command's picture`);
  assert.ok(likeness > 50, `${likeness} dB`);
  const strip = ours.data.subarray((captionTop(ours) + 2) * ours.width * 4);
  assert.ok(new Set(strip).size > 50, "the caption strip has no lettering");
}

for (const [device, says, options] of [
  ["cpu", "WebAssembly", {}],
  ["gpu", "WebGPU", { webgpu: true, query: "?device=gpu" }],
]) {
  test(`on the ${device}, the saved picture is the command's, and nothing leaves the device`, async (t) => {
    const { page, host, requested } = await visit(t, { offline: true, ...options });
    await page.locator("#device", { hasText: "Running" }).waitFor();
    assert.match(await page.locator("#device").innerText(), new RegExp(says));
    await readyOffline(page);
    const beforePhoto = host.requests.length;

    await pick(page, ASTRONAUT);
    await setAges(page, 38, 12);
    const saved = await save(page);
    assert.equal(saved.name, "estimate-at-age-12.png");
    assertLikeNative(t, saved, agedNatively(readFileSync(ASTRONAUT), "--from", 38, "--to", 12));

    // The browser looks for an update in its own time.
    const afterPhoto = host.requests.slice(beforePhoto).filter(({ file }) => file !== "service-worker.js");
    assert.deepEqual(afterPhoto, [], "the host heard from the page after a photo was picked");
    for (const { file, inSite, method, url, headers } of host.requests) {
      assert.ok(inSite && method === "GET" && !headers.cookie, url);
      assert.ok(file === "index.html" || !url.includes("?"), url);
    }
    assert.ok(
      requested.some((url) => url.includes("assets/matcher-")),
      "the worker's requests went unseen",
    );
    assert.deepEqual(
      requested.filter((url) => new URL(url).origin !== new URL(host.url).origin),
      [],
    );
    const engines = host.requests.map(({ file }) => /^assets\/(cpu|gpu)-.*bin$/.exec(file)?.[1]).filter(Boolean);
    // The offline copy always has the CPU engine, in case the GPU is lost.
    assert.deepEqual(engines, [...new Set([device, "cpu"])]);
    assert.deepEqual(await page.context().storageState({ indexedDB: true }), { cookies: [], origins: [] });
  });
}

test("a software adapter is passed over, and its code is not downloaded", async (t) => {
  const { page, host } = await visit(t, { webgpu: true });
  const adapter = await page.evaluate(async () => (await navigator.gpu.requestAdapter()).info.architecture);
  if (adapter !== "swiftshader") return t.skip("this machine has a real GPU");
  await page.getByText("WebAssembly").waitFor();
  assert.ok(!host.requests.some(({ file }) => file.startsWith("assets/gpu-")));
});

test("a GPU that will not start leaves the work to the CPU", async (t) => {
  const { page } = await visit(t, { query: "?device=gpu" });
  await pick(page, ASTRONAUT);
  await setAges(page, 38, 20);
  assert.match(await page.locator("#device").innerText(), /WebAssembly/);
});

test("with no gap between the ages, the portrait is unchanged for either sex and framing", async (t) => {
  const { page } = await visit(t);
  await page.getByRole("button", { name: "Try an example" }).click();
  await estimateAt(page, 18);
  for (const choice of ["Girl", "Boy", "Face only", "Not sure"]) {
    await page.getByRole("radio", { name: choice }).check();
    await setAges(page, 5, 6);
    assert.ok((await canvasPixels(page, "estimate")) !== (await canvasPixels(page, "original")), choice);
    await setAges(page, 5, 5);
    assert.ok((await canvasPixels(page, "estimate")) === (await canvasPixels(page, "original")), choice);
  }
});

test("the sex is asked in plain view, and each answer draws what the command draws", async (t) => {
  const { page } = await visit(t);
  await pick(page, ASTRONAUT);
  const question = page.getByRole("group", { name: "Is the child a girl or a boy?" });
  await question.getByText("grow differently").waitFor();
  assert.equal(await question.getByRole("radio", { checked: true }).count(), 0);
  await setAges(page, 6, 25);
  const unanswered = await save(page);
  const pictures = new Set();
  for (const [name, ...option] of [["Girl", "--sex", "female"], ["Boy", "--sex", "male"], ["Not sure"]]) {
    await question.getByRole("radio", { name }).check();
    const saved = await save(page);
    assertLikeNative(t, saved, agedNatively(readFileSync(ASTRONAUT), "--from", 6, "--to", 25, ...option));
    assert.equal(saved.bytes.equals(unanswered.bytes), name === "Not sure");
    pictures.add(await canvasPixels(page, "estimate"));
  }
  assert.equal(pictures.size, 3);
});

test("the page says what the picture keeps and cannot know, and claims no better likeness", async (t) => {
  const { page } = await visit(t);
  const limits = page.getByRole("region", { name: "What this can and can’t tell you" });
  await limits.waitFor();
  const words = await limits.innerText();
  for (const claim of [
    /average difference/,
    /milk teeth stay/,
    /no beard/,
    /illness or injury/,
    /not find it more like/,
  ]) {
    assert.match(words, claim);
  }
});

test("a fast drag draws the last age, not every age", async (t) => {
  const { page } = await visit(t);
  await pick(page, ASTRONAUT);
  await setAges(page, 38, 38);
  assert.equal(await canvasPixels(page, "estimate"), await canvasPixels(page, "original"));
  await page.locator("#strip button:last-child canvas[width]").waitFor();
  await page.getByLabel("Show them at age").evaluate(async (slider) => {
    const label = document.getElementById("estimate-age");
    window.drawn = [];
    new MutationObserver(() => window.drawn.push(label.textContent)).observe(label, { childList: true });
    for (let age = 37; age >= 8; age--) {
      slider.value = age;
      slider.dispatchEvent(new Event("input"));
      // As between real events, though the worker gets no chance to answer.
      for (let tick = 0; tick < 20; tick++) await null;
    }
  });
  await estimateAt(page, 8);
  assert.deepEqual(await page.evaluate(() => window.drawn), ["Age 37", "Age 8"]);
  assert.notEqual(await canvasPixels(page, "estimate"), await canvasPixels(page, "original"));
});

test("with several faces, nothing is aged until one is picked", async (t) => {
  const { page } = await visit(t);
  const photo = twoFaces();
  await pick(page, photo);
  await page.getByText("more than one face").waitFor();
  assert.equal(await page.getByRole("button", { name: /^Face \d/ }).count(), 2);
  assert.equal(await page.locator("#pair").isVisible(), false);
  await page.getByRole("button", { name: "Face 2" }).click();
  await setAges(page, 38, 20);
  assertLikeNative(t, await save(page), agedNatively(photo, "--from", 38, "--to", 20, "--face", 2));
});

test("a photo dropped during loading opens when loading ends, on a 360 px phone", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const { page } = await visit(t, {
    viewport: { width: 360, height: 740 },
    alter: (file, bytes) => (file.startsWith("assets/matcher-") ? held.then(() => bytes) : bytes),
  });
  await page.getByRole("progressbar", { name: /[1-9]\d* of \d+ MB/ }).waitFor();
  await drop(page, [portrait("grace_hopper.jpg")]);
  await page.getByText("as soon as the page is ready").waitFor();
  release();
  await setAges(page, 45, 25);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("the page's policy binds the page and its worker to their own origin", async (t) => {
  const { page } = await visit(t);
  const other = await startHost(t);
  await page.getByText("WebAssembly").waitFor();
  for (const scope of [page, page.workers()[0]]) {
    const attempt = (url) =>
      fetch(url, { mode: "no-cors" }).then(
        () => "sent",
        () => "blocked",
      );
    assert.equal(await scope.evaluate(attempt, page.url()), "sent");
    assert.equal(await scope.evaluate(attempt, other.url), "blocked");
  }
  assert.deepEqual(other.requests, []);
});

test("`cargo xtask serve` gives a page that ages a photo", async (t) => {
  const server = spawn(setting("STILLYOU_XTASK"), ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "pipe"] });
  const reports = createInterface(server.stderr)[Symbol.asyncIterator]();
  t.after(() => server.kill());
  let address;
  for await (const line of createInterface(server.stdout)) {
    if ((address = /http:\/\/127\.0\.0\.1:\d+\//.exec(line)?.[0])) break;
  }
  assert.ok(address, "it gave no loopback address");
  const page = await newTab(t);
  await page.goto(address);
  await pick(page, ASTRONAUT);
  await setAges(page, 38, 20);
  assert.notEqual(await canvasPixels(page, "estimate"), await canvasPixels(page, "original"));
  for await (const line of reports) if (line.includes("The GPU engine")) break;
  const { engines } = await (await fetch(`${address}stillyou-assets.json`)).json();
  assert.ok((await fetch(address + engines.gpu.module.path)).ok);
});
