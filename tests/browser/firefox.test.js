import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { age, fill, openFirefox, until, withoutFirefox as skip } from "./support/driven.js";
import { startHost } from "./support/host.js";
import { agedNatively, decode, psnr } from "./support/pictures.js";
import { readPdf } from "./support/printed.js";
import { portrait } from "./support/settings.js";

/** The bytes that pressing a button hands to the browser to save. */
async function saved(page, id) {
  const press = (button) =>
    new Promise((resolve) => {
      URL.createObjectURL = (blob) => blob.bytes().then((bytes) => resolve([...bytes]));
      HTMLAnchorElement.prototype.click = () => {};
      button.click();
    });
  return Buffer.from(await page.$eval(`#${id}`, press));
}

test("Firefox makes the command's picture and a poster on the CPU, offline", { skip }, async (t) => {
  const host = await startHost(t);
  const browser = await openFirefox(t);
  const page = await browser.newPage();
  await page.goto(`${host.url}?device=cpu&lang=en`);
  await until(page, "offline", "Ready");
  host.stop();
  await page.goto(`${host.url}?lang=en&device=cpu`);
  await until(page, "device", "WebAssembly");

  await age(page, portrait("astronaut.png"), 38, 12);
  const native = agedNatively(readFileSync(portrait("astronaut.png")), "--from", 38, "--to", 12);
  const ours = decode(await saved(page, "save"));
  assert.deepEqual([ours.width, ours.height], [native.width, native.height]);
  const likeness = psnr(ours, native);
  t.diagnostic(`${likeness.toFixed(1)} dB from the command's picture`);
  assert.ok(likeness > 50, `${likeness} dB`);

  await page.click("#make-poster");
  await fill(page, "#call", "الشرطة (٠١١) ٢٣٤ ٥٦٧٨");
  await fill(page, "#age-now", 44);
  await until(page, "estimate-age", "Age 44");
  const { text, code } = await readPdf(await saved(page, "save-a4"));
  assert.match(text, /estimate at age 44\s+Age now: 44/);
  assert.equal(code, "tel:0112345678");
});

test("a Firefox that scrambles canvases says so, and saves no garbled picture", { skip }, async (t) => {
  const host = await startHost(t);
  const page = await (await openFirefox(t, "en-US", { "privacy.resistFingerprinting": true })).newPage();
  await page.goto(`${host.url}?device=cpu&lang=en`);
  await age(page, portrait("astronaut.png"), 38, 12);
  await page.$eval("#save", (button) => button.click());
  await until(page, "problem", "protection against fingerprinting");
});

test("Firefox keeps a draft of a gallery, and gives it to the next tab", { skip }, async (t) => {
  const host = await startHost(t);
  const browser = await openFirefox(t);
  const openTab = async () => {
    const tab = await browser.newPage();
    await tab.goto(`${host.url}cases.html?device=cpu&lang=en`);
    await until(tab, "device", "WebAssembly");
    return tab;
  };
  const click = (tab, selector) => tab.$eval(selector, (control) => control.click());
  const first = await openTab();
  await click(first, "#new-gallery");
  await until(first, "gallery-count", "0 cases");
  await (await first.$("#form-file")).uploadFile(portrait("astronaut.png"));
  await until(first, "form-photo", "astronaut");
  await fill(first, "#case-form [name=case]", "A-1");
  await fill(first, "#case-form [name=age]", 38);
  await click(first, "#add-case");
  await until(first, "gallery-count", "1 case");
  await click(first, "#toggle-draft");
  for (const name of ["passphrase", "again"]) await fill(first, `#drafting [name=${name}]`, "some words");
  await click(first, "#drafting .primary");
  await until(first, "draft-state", "is on this device");
  await first.close();

  const next = await openTab();
  await until(next, "drafts", "Unsaved work");
  await click(next, "#drafts button");
  await fill(next, "#unlock-passphrase", "some words");
  await click(next, "#unlock .primary");
  await until(next, "cases", "A-1");
  assert.equal(await next.$eval("#save-state", (state) => state.textContent), "Not saved yet.");
});
