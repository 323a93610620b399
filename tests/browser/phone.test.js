// The family's page on a phone, in both browsers, each set to another locale than English.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { folderWith } from "./support/cases.js";
import { fill, openChromium, openFirefox, until, withoutFirefox } from "./support/driven.js";
import { SMALL_MARKS, smallFace } from "./support/forms.js";
import { startHost } from "./support/host.js";
import { twoFaces } from "./support/pictures.js";

const PHONE = { width: 360, height: 740 };
/** Narrow, on its side, and with the keyboard up. */
const OTHER_SCREENS = [
  { width: 320, height: 568 },
  { width: 740, height: 360 },
  { width: 360, height: 380 },
];
const FOCUSED = ":is(input, button):focus-within";

/** Waits until the element lies within the window, with nothing over it. */
function inView(page, selector) {
  const isClear = (wanted) => {
    const part = document.querySelector(wanted);
    const { left, top, bottom, width } = part?.getBoundingClientRect() ?? {};
    return (
      width > 0 && [top + 2, bottom - 2].every((y) => part.contains(document.elementFromPoint(left + width / 2, y)))
    );
  };
  return page
    .waitForFunction(isClear, { polling: 50 }, selector)
    .catch(() => assert.fail(`${selector} is not in view`));
}

const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.name);
const value = (page, selector) => page.$eval(selector, (field) => field.value);

async function tapPhoto(page, [x, y]) {
  const photo = await page.$eval("#whole-photo", (canvas) => canvas.getBoundingClientRect().toJSON());
  await page.mouse.click(photo.left + x * photo.width, photo.top + y * photo.height);
}

async function followSteps(page, { age, shownAge }) {
  await inView(page, ".faces.next");
  await page.click(".faces button");
  await inView(page, ".next [name=from]:focus");
  for (const part of ["#pair", ".faces [aria-pressed=true]"]) await inView(page, part);
  await page.keyboard.type(age);
  await page.keyboard.press("Enter");
  await until(page, "original-age", shownAge);
  // She is far older than that, and the remark about it comes between the age and the sex.
  await page.waitForSelector(".doubt:not(:empty)");
  await inView(page, "#sex.next #sex-female:focus");
  await page.keyboard.press(" ");
  for (const part of ["#make-poster", "#to", "#framing", "#strip", "#pair"]) await inView(page, part);
  assert.equal(await page.$(".next"), null);
}

/** Backwards too, since that is how a control comes to lie under the pictures. */
async function tabThroughControls(page) {
  await page.focus("#sex-female");
  const stops = [];
  while (stops.at(-1) !== "save") {
    await page.keyboard.press("Tab");
    stops.push(await focused(page));
    await inView(page, FOCUSED);
  }
  assert.deepEqual(stops.filter(Boolean), ["to", "framing", "view", "make-poster", "save"]);
  await page.keyboard.down("Shift");
  while ((await focused(page)) !== "from") {
    await page.keyboard.press("Tab");
    for (const part of [FOCUSED, "#pair"]) await inView(page, part);
  }
  await page.keyboard.up("Shift");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true);
}

async function markSmallFace(page) {
  await page.$eval("#mark-instead", (button) => button.click());
  await inView(page, "#viewport");
  for (const mark of SMALL_MARKS) await tapPhoto(page, mark);
  for (const part of ["#pin-0", "#pin-1", "#pin-2", "#use-marks:enabled"]) await inView(page, part);
  await page.click("#use-marks");
  await inView(page, ".next [name=from]");
}

for (const [name, open, locale, options] of [
  ["Chromium", openChromium, { tag: "ar-EG", starts: "ar rtl", age: "٧٫٥", shownAge: "العمر 7.5" }, {}],
  [
    "Firefox",
    openFirefox,
    { tag: "de-DE", starts: "en ltr", age: "7,5", shownAge: "Age 7.5" },
    { skip: withoutFirefox },
  ],
]) {
  test(`in ${name} set to ${locale.tag}, a phone gets from a photo to an estimate`, options, async (t) => {
    const host = await startHost(t);
    const folder = folderWith(t, { "two.png": twoFaces(), "small.png": await smallFace(), "letter.png": "Dear all," });
    const page = await (await open(t, locale.tag)).newPage();
    const choose = async (file) => (await page.$("#photo")).uploadFile(path.join(folder, file));
    const language = () => page.$eval("html", ({ lang, dir }) => `${lang} ${dir}`);
    await page.setViewport(PHONE);
    await page.goto(`${host.url}?device=cpu`);
    // A service worker that takes over later drops the pages that are in the back/forward cache.
    await page.waitForSelector("#offline:not(:empty)", { timeout: 90_000 });
    assert.deepEqual([await page.evaluate(() => navigator.language), await language()], [locale.tag, locale.starts]);

    await t.test("each step leads to the next", async () => {
      await choose("two.png");
      await followSteps(page, locale);
    });

    await t.test("the pictures stay in view, and cover no control that has the focus", async () => {
      for (const screen of [...OTHER_SCREENS, PHONE]) {
        await page.setViewport(screen);
        await tabThroughControls(page);
      }
    });

    await t.test("another language keeps what was typed, also through the other page and Back", async () => {
      await fill(page, "#born", "0210-06-16");
      await until(page, "born-problem", "1900");
      await page.click("#languages [lang=es]");
      await until(page, "original-age", "Edad: 7,5");
      await until(page, "born-problem", "La fecha «0210-06-16» es anterior a 1900.");
      await page.$eval("[data-keeps-language]", (link) => link.click());
      await page.waitForSelector("#new-gallery:not(:empty)");
      assert.equal(await language(), "es ltr");
      await page.click("#languages [lang=ar]");
      await page.waitForSelector("html[lang=ar][dir=rtl]");
      await page.evaluate(() => history.back());
      await page.waitForSelector("#studio:not([hidden])");
      assert.deepEqual([await language(), await value(page, "[name=from]")], ["es ltr", locale.age]);
    });

    await t.test("the next child's small face is marked with three taps", async () => {
      await choose("small.png");
      await inView(page, ".next [name=from]");
      await markSmallFace(page);
    });

    await t.test("word of a photo that was left out stays in view as the keyboard comes up for another", async () => {
      await (await page.$("#more-photos")).uploadFile(path.join(folder, "small.png"), path.join(folder, "letter.png"));
      await until(page, "problem", "letter.png");
      await page.setViewport(OTHER_SCREENS.at(-1));
      // Changes of size are heard of in the next frame.
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
      await inView(page, "#problem");
    });
  });
}
