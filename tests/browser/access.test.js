// Every screen, checked with axe and for its width. With STILLYOU_SCREENS set, a picture of each goes to that folder.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { drop, tapMarks, visit } from "./support/browser.js";
import { PASSPHRASE, afterSuddenEnd, folderWith } from "./support/cases.js";
import { MARKS, unclearFace } from "./support/forms.js";
import { blank, twoFaces } from "./support/pictures.js";
import { chooseRegister } from "./support/register.js";
import { portrait } from "./support/settings.js";

async function check(page, name) {
  if (process.env.STILLYOU_SCREENS) {
    await page.screenshot({ path: path.join(process.env.STILLYOU_SCREENS, `${name}.png`), fullPage: true });
  }
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${name}: ${id} at ${target}`));
  assert.deepEqual(faults, []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width, name);
}

for (const [language, colorScheme, width] of [
  ["en", "light", 360],
  ["ar", "dark", 360],
  ["hi", "light", 1200],
]) {
  test(`no screen has a violation in ${language}, ${colorScheme}, at ${width} px`, async (t) => {
    const viewport = { width, height: 740 };
    const { page } = await visit(t, { query: `?lang=${language}`, colorScheme, viewport, reducedMotion: "reduce" });
    const screen = async (name, sign) => {
      await page.locator(sign).first().waitFor();
      await check(page, `${language}-${name}`);
    };
    const open = (buffer) => page.setInputFiles("#photo", { name: "a.png", mimeType: "", buffer });
    await screen("welcome", "#device:not(:empty)");
    assert.equal(await page.locator("html").getAttribute("dir"), language === "ar" ? "rtl" : "ltr");
    assert.equal(await page.locator(".translated").isVisible(), language !== "en");
    await open(blank());
    await screen("no-face", "#offer-marking");
    await page.click("#example");
    await screen("example", "#strip button:last-child canvas[width]");
    await open(await unclearFace());
    await screen("unclear", ".photo .mark");
    await open(twoFaces());
    await screen("faces", ".faces button");
    await page.click("#mark-instead");
    await screen("marking", "#marking");
    await tapMarks(page, MARKS);
    await screen("marked", "#use-marks:enabled");
    await page.click("#cancel-marking");
    await page.locator(".faces button").last().click();
    await page.fill("#born", "2001-06-16");
    await page.fill("[name=taken]", "2004-01-01");
    await screen("estimate", "#strip button:last-child canvas[width]");
    await page.check("#sex-female");
    const more = [readFileSync(portrait("grace_hopper.jpg")), blank(), Buffer.from("Dear all,")];
    await page.setInputFiles(
      "#more-photos",
      more.map((buffer, at) => ({ name: `${"IMG_2009".repeat(8)}${at}.jpg`, mimeType: "", buffer })),
    );
    await page.locator("#problem").waitFor();
    await page.locator("[name=start]").first().click();
    await page.locator("#start-best").waitFor();
    await screen("several", "#strip button:last-child canvas[width]");
    await drop(page, [portrait("astronaut.png")]);
    await screen("whose", ".question");
    await page.keyboard.press("Escape");
    await page.check("[value=wipe]");
    await page.click("#make-poster");
    await page.fill("#name", "ليلى حداد (Layla)");
    await page.fill("#missing-from", "पुणे, महाराष्ट्र");
    await page.click("#poster summary");
    await page.fill("#call", "Police +44 20 7946 0000");
    await page.click("#preview-poster");
    await screen("poster", "#poster-preview");
  });
}

test("the browser's language is the default, and a chosen one follows to the other page", async (t) => {
  const { page } = await visit(t, { locale: "es-MX", viewport: { width: 360, height: 740 } });
  await page.getByRole("button", { name: "Elegir una foto" }).waitFor();
  await check(page, "es-welcome");
  await page.getByRole("link", { name: "English" }).click();
  await page.getByRole("link", { name: "For caseworkers" }).click();
  await page.getByRole("button", { name: "Open a gallery" }).waitFor();
});

for (const [language, colorScheme] of [
  ["en", "light"],
  ["ar", "dark"],
]) {
  test(`no screen of the caseworkers' page has a violation in ${language}, ${colorScheme}`, async (t) => {
    const viewport = { width: 360, height: 740 };
    const query = `cases.html?lang=${language}`;
    let { page } = await visit(t, { query, colorScheme, viewport, reducedMotion: "reduce" });
    const screen = async (name, sign) => {
      await page.locator(sign).first().waitFor();
      await check(page, `cases-${language}-${name}`);
    };
    const printed = async (name, button) => {
      const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
      const other = await page.context().newPage();
      await other.setContent(readFileSync(await download.path(), "utf8"));
      await check(other, `cases-${language}-${name}`);
      await other.close();
    };
    await screen("opening", "#device:not(:empty)");
    const photo = portrait("astronaut.png");
    const sheet = "case,photo,age,office\nA-1,a.png,38\nB-2,lost.png,4\nC-3,a.png,38";
    await page.click("#new-gallery");
    await page.setInputFiles("#import-folder", folderWith(t, { "a.png": readFileSync(photo), "cases.csv": sheet }));
    await page.locator("#assumed li").waitFor();
    await page.click("#run-import");
    await screen("adding", "#import-remarks li");
    await page.click("#toggle-draft");
    await screen("drafting", "#drafting");
    for (const field of await page.locator("#drafting input").all()) await field.fill(PASSPHRASE);
    await page.click("#drafting .primary");
    await page.click("[aria-controls=search]");
    await page.setInputFiles("#found-files", photo);
    await page.selectOption("#age-from", "40");
    await page.click("#run-search");
    await screen("results", ".candidate");
    await page.locator(".candidate button").first().click();
    await screen("review", "#review .frame canvas[width]");
    await printed("printed-review", "#print-review");
    await page.check("#review [value=follow-up]");
    await page.fill("#review [name=why]", "الأذنان متشابهتان");
    await page.fill("#review [name=by]", "R. K.");
    await page.click("#review .primary");
    await page.click("[aria-controls=people]");
    const people = "person,photo,age,ward\n7,a.png,40\n8,lost.png,9";
    await page.setInputFiles("#people-folder", folderWith(t, { "a.png": readFileSync(photo), "people.csv": people }));
    await page.click("#check-people");
    await screen("people", "#checked .candidate .decision");
    await printed("report", "#checked [value=html]");
    await page.click("#save-gallery");
    await screen("saving", "#saving");
    await page.click("#saving .primary");
    await page.click("[aria-controls=list]");
    await screen("list", ".cases button");
    await page.locator(".cases button").first().click();
    await screen("editor", "#editor");
    await page.fill("#editor [name=name]", "ليلى");
    await page.keyboard.press("Escape");
    await screen("discarding", ".question");
    page = await afterSuddenEnd(page);
    await screen("draft", "#drafts li");
  });

  test(`no screen of a register has a violation in ${language}, ${colorScheme}`, async (t) => {
    const [viewport, query] = [{ width: 360, height: 740 }, `cases.html?lang=${language}`];
    const { page } = await visit(t, { query, colorScheme, viewport, reducedMotion: "reduce" });
    const screen = async (name, sign) => {
      await page.locator(sign).first().waitFor();
      await check(page, `register-${language}-${name}`);
    };
    await chooseRegister(t, page);
    await page.click("#run-import");
    await screen("columns", "#import-remarks li");
    await page.click("#unusable-rows button");
    await screen("fixer", "#fixer");
    await page.keyboard.press("Escape");
    await page.click("[aria-controls=list]");
    await page.locator("#cases button", { hasText: "R-4" }).click();
    await page.locator("#editor-unclear").scrollIntoViewIfNeeded();
    await screen("editor", "#editor");
    await page.keyboard.press("Escape");
    await page.click("#choose-all");
    for (const [opener, dialog] of Object.entries({ "export-cases": "exporting", "share-cases": "sharing" })) {
      await page.click(`#${opener}`);
      await screen(dialog, `#${dialog}`);
      await page.keyboard.press("Escape");
    }
    await page.click("#make-posters");
    await screen("posters", "#posters");
    await page.click("#posters .primary");
    await screen("list", "#chosen-notes li");
  });
}
