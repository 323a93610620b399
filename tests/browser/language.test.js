// The language changes in place: nothing is lost, and nothing stays in the last language.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { add, flawed, named } from "./support/album.js";
import { canvasPixels, fillPoster, pick, problem, save, setAges, visit } from "./support/browser.js";
import * as cases from "./support/cases.js";
import { blank, twoFaces } from "./support/pictures.js";

const { ASTRONAUT, PHOTOS, folderWith, press, see } = cases;

async function changeTo(page, tag) {
  await page.locator(`#languages [lang=${tag}]`).click();
  await page.locator(`html[lang=${tag}] #languages [lang=${tag}][aria-current]`).waitFor();
}

/** Every text and label in the page, shown or not, but for the languages' own names and what users wrote. */
function allWords(page) {
  return page.evaluate(() => {
    const parts = [...document.querySelectorAll("title, body *:not(noscript, bdi, [lang], [translate=no], #sheet *)")];
    const texts = (part) => [...part.childNodes].filter((node) => node instanceof Text).map(({ data }) => data);
    return parts.flatMap((part) => [...texts(part), part.ariaLabel ?? ""]);
  });
}

const entries = (page) =>
  page.locator("input, textarea").evaluateAll((fields) => fields.map(({ value, checked }) => [value, checked]));

/** Changes from English to Arabic and back, with the host gone. */
async function assertChanges(page, host, inArabic) {
  host.stop();
  const [english, typed] = [await allWords(page), await entries(page)];
  await changeTo(page, "ar");
  // Users' text stays as it is, and so does a paper size's name.
  const arabic = (await allWords(page)).map((words) => words.replace(/\u2068.*?\u2069|The ears differ|US Letter/g, ""));
  const isEnglish = (words) => /[a-z]{2} [a-z]{2}/.test(words) || (/[a-z]{3}/.test(words) && english.includes(words));
  assert.deepEqual(arabic.filter(isEnglish), []);
  assert.equal(await page.locator("html").getAttribute("dir"), "rtl");
  for (const address of [page.url(), await page.locator("[data-keeps-language]").getAttribute("href")]) {
    assert.equal(new URL(address).searchParams.get("lang"), "ar");
  }
  assert.deepEqual(await entries(page), typed);
  await inArabic();
  await changeTo(page, "en");
  assert.deepEqual(await allWords(page), english);
  assert.deepEqual(await page.context().storageState({ indexedDB: true }), { cookies: [], origins: [] });
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
}

test("the family's page changes language with its photos, facts and poster", async (t) => {
  const { page, host } = await visit(t, { locale: "de-DE" });
  await pick(page, (await flawed("a.png")).buffer);
  await page.getByLabel("Date of birth").fill("2010-06-16");
  await see(page, "Age today");
  await setAges(page, "5,5", 20);
  await fillPoster(page, { Name: "Ana" });
  await add(page, [named("b.png", twoFaces()), named("c.png", blank())]);
  await page.getByLabel("Date of the photo").nth(2).fill("0210-01-01");
  await see(page, "The date “0210-01-01” is before 1900. Check its year.");
  await page.locator("#strip button:last-child canvas[width]").waitFor();
  await page.locator("#tips li").first().waitFor();
  const [estimate, english] = [await canvasPixels(page, "estimate"), await save(page)];
  await add(page, [named("d.png", Buffer.from("Dear all,"))]);
  await problem(page, "was left out");
  // The estimate is drawn again after that, and this hidden line is the last to change.
  await page.getByText("Type their age").waitFor({ state: "attached" });

  await assertChanges(page, host, async () => {
    assert.ok((await canvasPixels(page, "estimate")) === estimate);
    assert.equal(await page.locator("#poster-language").inputValue(), "ar");
  });
  await page.locator("#poster-language").selectOption("hi");
  await changeTo(page, "es");
  assert.equal(await page.locator("#poster-language").inputValue(), "hi");
  const spanish = await save(page, await page.locator("#save").textContent());
  assert.equal(spanish.name, `estimacion-a-los-${await page.locator("#age-now").inputValue()}.png`);
  assert.ok(!spanish.bytes.equals(english.bytes), "the captions are still English");
});

test("the caseworkers' page changes language with its gallery, forms and results", async (t) => {
  const { page, host } = await cases.openCases(t, { locale: "de-DE" });
  const rows = [
    "10,photos/a.png,38,Ana Muñoz",
    "2,photos/b.jpg,77",
    "1,photos/a.png,38",
    "3,two.png,5",
    "4,lost.png,5",
  ];
  const sheet = ["case,photo,age,name,office", ...rows].join("\n");
  await cases.importFolder(page, folderWith(t, { ...PHOTOS, "two.png": twoFaces(), "cases.csv": sheet }));
  await see(page, "There is more than one face in the photo. Say which in a column named “face”: 1 is the largest.");
  await page.locator("#case-form").getByLabel("Case number").fill("C-3");
  await press(page, "Cases");
  assert.deepEqual(await page.locator("#cases .number").allTextContents(), ["1", "2", "10"]);
  await page.getByLabel("Find by").fill("munoz");
  await see(page, "1 to 1 of 1");
  assert.deepEqual(await page.locator("#cases .number").allTextContents(), ["10"]);
  await cases.search(page, ASTRONAUT, 38);
  await cases.ruleOut(page);
  await page.locator(".candidate:last-child figure", { hasText: "Computer estimate Age" }).waitFor();
  const shown = await cases.shownCases(page);

  await assertChanges(page, host, async () => {
    assert.deepEqual([shown.length, await cases.shownCases(page)], [3, shown]);
    assert.ok(await cases.leavingWarns(page));
    const [report] = await Promise.all([page.waitForEvent("download"), page.click("#exports [value=html]")]);
    assert.match(readFileSync(await report.path(), "utf8"), /<html[^>]* lang="ar"/);
  });
});

test("a wrong passphrase is named in the page's language", async (t) => {
  const { page } = await cases.openCases(t);
  await press(page, "Start a new gallery");
  const locked = await cases.saveGallery(page);
  await changeTo(page, "es");
  await page.setInputFiles("#merge-file", cases.galleryFile(locked));
  await page.fill("#unlock-passphrase", "not this one");
  await page.click("#unlock .primary");
  await problem(page, "Frase de contraseña incorrecta.");
});

test("a language that did not download leaves the page as it is, and comes at the next try", async (t) => {
  const { page, host } = await visit(t, {
    alter: (file, bytes) => (file.startsWith("locales/hi") ? undefined : bytes),
  });
  await page.click("#languages [lang=hi]");
  await problem(page, "did not download");
  assert.equal(page.url(), host.url);
  host.alter = (file, bytes) => bytes;
  await changeTo(page, "hi");
  assert.equal(await page.getByRole("alert").count(), 0);
});
