// The offline copy, and its updates.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { cachedFiles, estimateAt, fillPoster, readyOffline, save, visit } from "./support/browser.js";
import { builtFile, siteIndex } from "./support/settings.js";

const built = (file) => String(builtFile(file));
const MODELS = Object.keys(siteIndex().models).length;
const checksum = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);
const bigFiles = (host) => host.requests.map(({ file }) => file).filter((file) => file.endsWith(".bin"));

test("after one visit, a photo becomes a poster with the host gone", async (t) => {
  const { page, host } = await visit(t, { offline: true });
  await readyOffline(page);
  assert.equal(bigFiles(host).length, MODELS + 1, "every model and one engine, once each");
  assert.ok(!host.requests.some(({ file }) => file.startsWith("assets/gpu-")));
  const { errors, data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  const cached = await cachedFiles(page, host.url);
  for (const { src } of JSON.parse(data).icons) assert.ok(cached.includes(src), src);

  host.stop();
  await page.goto(`${host.url}?lang=hi&device=gpu`);
  await page.getByText("WebAssembly").waitFor();
  await page.goto(`${host.url}cases`);
  await page.getByText("WebAssembly").waitFor();
  await page.goto(host.url);
  await page.getByRole("button", { name: "Try an example" }).click();
  await estimateAt(page, 18);
  await fillPoster(page, { "Age now": "18", "Whom to call": "Police 112" });
  assert.equal((await save(page, "A4")).bytes.toString("latin1", 0, 5), "%PDF-");
});

test("an update is taken whole or not at all, and never under an open page", async (t) => {
  const { page, host } = await visit(t, { offline: true });
  await readyOffline(page);
  const next = {
    "index.html": built("index.html").replace("<body>", '<body class="next">'),
    "locales/en/page.ftl": built("locales/en/page.ftl").replace(
      "photo-choose = Choose a photo",
      "photo-choose = Next release",
    ),
  };
  next["service-worker.js"] = Object.entries(next).reduce(
    (script, [file, text]) => script.replace(checksum(built(file)), checksum(text)),
    built("service-worker.js").replace(siteIndex().release, "next"),
  );
  const update = () =>
    page.evaluate(async () => {
      const registration = await (await navigator.serviceWorker.ready).update();
      const worker = registration.installing ?? registration.waiting;
      while (worker?.state === "installing") await new Promise((resolve) => (worker.onstatechange = resolve));
      return worker?.state ?? "redundant";
    });
  const release = async () => {
    const label = await page.locator(".dropzone .primary:not(:empty)").textContent();
    return [(await page.locator("body.next").count()) === 1, label === "Next release"];
  };

  host.alter = (file, bytes) => (file === "locales/en/page.ftl" ? bytes : (next[file] ?? bytes));
  assert.equal(await update(), "redundant");
  host.alter = (file, bytes) => next[file] ?? bytes;
  assert.equal(await update(), "installed");
  await page.reload();
  assert.deepEqual(await release(), [false, false]);

  await page.goto("about:blank");
  await page
    .context()
    .serviceWorkers()
    .at(-1)
    .evaluate(async () => {
      while (self.serviceWorker.state !== "activated") await new Promise((resolve) => setTimeout(resolve, 50));
    });
  host.stop();
  await page.goto(host.url);
  assert.deepEqual(await release(), [true, true]);
  await page.getByText("WebAssembly").waitFor();
  const cached = await cachedFiles(page, host.url);
  assert.equal(new Set(cached).size, cached.length, "the old release is still stored");
  assert.equal(bigFiles(host).length, MODELS + 1);
});
