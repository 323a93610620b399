// What is cleared stays gone. Puppeteer drives the test of Back, as Playwright turns the back/forward cache off.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ASTRONAUT, button, press, search, withTwoCases } from "./support/cases.js";
import { age, fill, openChromium, until } from "./support/driven.js";
import { startHost } from "./support/host.js";

const NAME = "Amina Haddad";

async function cachingTab(t) {
  const host = await startHost(t);
  const browser = await openChromium(t);
  const page = await browser.newPage();
  page.on("dialog", (dialog) => dialog.accept());
  // Counts the pages that come from the cache, so that the tests know that it is in use.
  await page.evaluateOnNewDocument(() => {
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) sessionStorage.restored = Number(sessionStorage.restored ?? 0) + 1;
    });
  });
  await page.goto(host.url);
  // A service worker that takes over later drops the pages that are in the cache.
  await until(page, "offline", "Ready to work offline");
  return page;
}

/** Puppeteer's own waiting would not outlast the loads that the page starts by itself. */
async function arrive(page, expected) {
  const state = () => ({
    page: document.querySelector("#desk") ? "cases" : "family",
    shows: !!document.querySelector("#studio, #desk")?.checkVisibility(),
    ready: !!document.querySelector("#device")?.textContent && !document.body.hidden,
    restored: Number(sessionStorage.restored ?? 0),
  });
  const deadline = Date.now() + 60_000;
  for (;;) {
    const { ready, ...seen } = await page.evaluate(state).catch(() => ({}));
    const isThere = ready && Object.entries(expected).every(([key, value]) => seen[key] === value);
    if (isThere || Date.now() > deadline) return assert.deepEqual(seen, expected);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

const back = (page) => page.evaluate(() => history.back());
const click = (page, selector) => page.$eval(selector, (control) => control.click());
const hasName = (page) =>
  page.evaluate((name) => [...document.querySelectorAll("input")].some(({ value }) => value === name), NAME);

async function openChild(page) {
  await age(page, ASTRONAUT, 6, 20);
  await fill(page, "#name", NAME);
}

test("after Clear everything, Back shows no photo or name in any earlier page", async (t) => {
  const page = await cachingTab(t);
  await arrive(page, { page: "family", shows: false, restored: 0 });
  await openChild(page);
  await click(page, "[data-keeps-language]");
  await arrive(page, { page: "cases", shows: false, restored: 0 });
  await back(page);
  await arrive(page, { page: "family", shows: true, restored: 1 });
  assert.ok(await hasName(page), "work that was not cleared should come back");

  await click(page, "[data-keeps-language]");
  await arrive(page, { page: "cases", shows: false, restored: 1 });
  await click(page, "#new-gallery");
  await until(page, "gallery-count", "0 cases");
  await fill(page, "#case-form [name=name]", NAME);
  await click(page, "[data-keeps-language]");
  await arrive(page, { page: "family", shows: false, restored: 1 });
  await openChild(page);
  await click(page, "[data-clears]");
  await arrive(page, { page: "family", shows: false, restored: 1 });

  for (const expected of [
    { page: "cases", shows: false, restored: 2 },
    { page: "family", shows: false, restored: 3 },
  ]) {
    await back(page);
    await arrive(page, expected);
    assert.ok(!(await hasName(page)));
    assert.equal(await page.$$eval("canvas[width]", (painted) => painted.length), 0);
  }
});

test("closing a gallery ends the worker that held its photos", async (t) => {
  const { page } = await withTwoCases(t);
  await search(page, ASTRONAUT, 38);
  const [worker] = page.workers();
  const ended = new Promise((resolve) => worker.once("close", resolve));
  const painted = page.locator("canvas[width]");
  await painted.first().waitFor({ state: "attached" });
  await press(page, "Close gallery");
  await press(page, "Close without saving");
  await button(page, "Open a gallery").waitFor();
  await page.getByText("WebAssembly").waitFor();
  assert.equal(page.workers().length, 1);
  assert.notEqual(page.workers()[0], worker);
  await ended;
  assert.equal(await painted.count(), 0);
});
