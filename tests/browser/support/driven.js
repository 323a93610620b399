// Steps for a page that Puppeteer drives, which unlike Playwright can run a stock Firefox.

import puppeteer from "puppeteer-core";
import { chromiumPath, firefoxPath } from "./settings.js";

export const withoutFirefox = !firefoxPath() && "Firefox is not installed: add firefox-esr, or set STILLYOU_FIREFOX";

async function launch(t, options) {
  const browser = await puppeteer.launch({ timeout: 90_000, ...options });
  t.after(() => browser.close());
  return browser;
}

/** With its back/forward cache on, which Playwright turns off. */
export function openChromium(t, locale = "en-US") {
  const args = ["--disable-quic", "--disable-gpu", "--no-sandbox", `--lang=${locale}`, `--accept-lang=${locale}`];
  return launch(t, { executablePath: chromiumPath(), args });
}

export function openFirefox(t, locale = "en-US", preferences = {}) {
  const extraPrefsFirefox = { "intl.accept_languages": locale, ...preferences };
  return launch(t, { browser: "firefox", executablePath: firefoxPath(), extraPrefsFirefox });
}

export function fill(page, selector, value) {
  const enter = (field, typed) => {
    field.value = typed;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return page.$eval(selector, enter, String(value));
}

export function until(page, id, words) {
  const says = (selector, wanted) => document.querySelector(selector).textContent.includes(wanted);
  return page.waitForFunction(says, { timeout: 90_000, polling: 50 }, `#${id}`, words);
}

/** Opens the photo at `file`, and waits for its estimate. */
export async function age(page, file, from, to) {
  await (await page.$("#photo")).uploadFile(file);
  const opened = () =>
    document.querySelector("[name=from]")?.value === "" && document.querySelector("#to").checkVisibility();
  await page.waitForFunction(opened, { timeout: 90_000, polling: 50 });
  await fill(page, "#to", to);
  await fill(page, "[name=from]", from);
  await until(page, "estimate-age", `Age ${to}`);
}
