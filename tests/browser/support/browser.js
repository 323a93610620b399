import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { chromium } from "playwright-core";
import { startHost } from "./host.js";
import { chromiumPath } from "./settings.js";

/**
 * A tab that fails the test on any uncaught error. Without `webgpu` the browser has no adapter, and without
 * `offline` the site keeps no offline copy. Like Firefox and Safari it has no pickers that give a file to write to,
 * as Playwright can't work them.
 */
export async function newTab(t, { webgpu = false, offline = false, flags = [], mayThrow = false, ...options } = {}) {
  const browser = await chromium.launch({
    executablePath: chromiumPath(),
    args: ["--disable-quic", webgpu ? "--enable-unsafe-webgpu" : "--disable-gpu", ...flags],
  });
  const context = await browser.newContext({ serviceWorkers: offline ? "allow" : "block", ...options });
  await context.addInitScript(() => (window.showOpenFilePicker = window.showSaveFilePicker = undefined));
  const page = await context.newPage();
  // Software WebGPU is slow.
  page.setDefaultTimeout(webgpu ? 600_000 : 60_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await browser.close();
    if (!mayThrow) assert.deepEqual(errors, []);
  });
  return page;
}

/** The site, open in a tab. `requested` gets every address that the page or its worker asks for. */
export async function visit(t, { query = "", alter, ...options } = {}) {
  const host = await startHost(t);
  if (alter) host.alter = alter;
  const page = await newTab(t, options);
  const requested = [];
  page.context().on("request", (request) => requested.push(request.url()));
  await page.goto(host.url + query);
  return { page, host, requested };
}

/** `photo` is a path, or a file's bytes. It is another child's than any that is open. */
export async function pick(page, photo) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: /Choose a photo|Start again with another child/ }).click();
  await (await chooser).setFiles(typeof photo === "string" ? photo : { name: "a.png", mimeType: "", buffer: photo });
}

/** Drops the files at these paths on the page. */
export async function drop(page, paths) {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const base64 of files) {
        transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], "photo"));
      }
      return transfer;
    },
    await Promise.all(paths.map((file) => readFile(file, "base64"))),
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** `marks` are fractions of the photo that is up for marking. Each tap may move it. */
export async function tapMarks(page, marks) {
  for (const [x, y] of marks) {
    const { width, height } = await page.locator("#whole-photo:visible").boundingBox();
    await page.locator("#whole-photo").click({ position: { x: x * width, y: y * height } });
  }
}

export async function setAges(page, from, to) {
  await page.getByLabel("How old are they in this photo?").fill(String(from));
  await page.getByLabel("Show them at age").fill(String(to));
  await estimateAt(page, to);
}

export function estimateAt(page, age) {
  return page.getByRole("img", { name: `Computer estimate Age ${age}`, exact: true }).waitFor();
}

export async function save(page, name = "Save both pictures") {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name }).click();
  const download = await started;
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

export function problem(page, words) {
  return page.getByRole("alert").filter({ hasText: words }).waitFor();
}

export function canvasPixels(page, id) {
  return page.locator(`#${id}`).evaluate((canvas) => canvas.toDataURL());
}

export function readyOffline(page) {
  return page.getByText("Ready to work offline").waitFor();
}

/** Every address in the browser's Cache Storage, without `site` at its start. */
export function cachedFiles(page, site) {
  return page.evaluate(async (start) => {
    const stores = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return stores.flat().map(({ url }) => url.replace(start, ""));
  }, site);
}

export async function fillPoster(page, fields) {
  await page.getByRole("button", { name: "Make a poster" }).click();
  for (const [label, value] of Object.entries(fields)) await page.locator("#poster").getByLabel(label).fill(value);
}
