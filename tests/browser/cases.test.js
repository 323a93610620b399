// The caseworkers' page, used as a caseworker would.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { problem, visit } from "./support/browser.js";
import * as cases from "./support/cases.js";
import { blank, twoFaces } from "./support/pictures.js";

const { ASTRONAUT, HOPPER, PHOTOS, SHEET, leavingWarns, openCases: open, reply, withTwoCases } = cases;
const { button, choose, downloaded, folderWith, galleryFile, holds, importFolder, press, search, see, shownCases } =
  cases;

async function goOffline(page) {
  await see(page, "Running on this device");
  await page.context().setOffline(true);
}

test("import, search, save, reload and open again, with no network", async (t) => {
  const { page, host } = await open(t);
  await goOffline(page);
  await importFolder(page, folderWith(t, { ...PHOTOS, "cases.csv": SHEET }));
  await see(page, "2 new cases.");
  await press(page, "Add the sheet’s cases");
  await see(page, "2 photos were already in the gallery.");

  await search(page, HOPPER, 77);
  assert.deepEqual(await shownCases(page), ["B-2", "A-1"]);
  const first = page.locator(".candidate").first();
  await first.getByText(/Computer estimate Age \d+/).waitFor();
  assert.equal(await first.locator("canvas").count(), 3);
  assert.doesNotMatch(await page.locator("#results").innerText(), /%/);
  await see(page, "<b>bold</b>");
  const report = String(await downloaded(page, "Printable report"));
  assert.ok(report.includes("B-2") && report.includes("data:image/jpeg") && !report.includes("<b>bold"));
  const csv = String(await downloaded(page, "CSV"));
  assert.ok(csv.includes("=1+1") && !/[,\n]"?=1\+1/.test(csv), csv);
  await cases.ruleOut(page);
  const before = JSON.parse(await downloaded(page, "JSON"));

  assert.ok(await leavingWarns(page));
  const saved = await cases.saveGallery(page);
  assert.ok(!saved.includes("bold"));
  await see(page, "Saved as");
  assert.ok(!(await leavingWarns(page)));

  await page.context().setOffline(false);
  await page.reload();
  await goOffline(page);
  await cases.openGallery(page, saved);
  assert.deepEqual(await search(page, HOPPER, 77), before);
  await page.locator(".candidate.ruled-out").waitFor();

  assert.ok(host.requests.every(({ method, inSite }) => method === "GET" && inSite));
  const stored = await page.context().storageState({ indexedDB: true });
  assert.doesNotMatch(JSON.stringify(stored), /B-2|bold|unrelated/);
});

test("unusable rows are listed with line and cause, and the rest go in", async (t) => {
  const { page } = await open(t);
  const sheet = [
    "Open cases;;;;",
    "Case;Photo;Age;Born;Taken",
    "é-1;PHOTOS\\A.PNG;38;;",
    "2;gone.jpg;5;;",
    "3;blank.png;5;;",
    "<i>4</i>;two.png;5;;",
    "5;twice.png;5;;",
    "6;photos/b.jpg;;03/04/1956;05/06/1984",
  ].join("\r\n");
  const others = { "blank.png": blank(), "two.png": twoFaces(), "x/twice.png": blank(), "y/twice.png": blank() };
  await importFolder(page, folderWith(t, { ...PHOTOS, ...others, "cases.csv": sheet }));
  await see(page, "1 new case.");
  const rows = await page.locator("#unusable-rows tr").allInnerTexts();
  const expected = [
    /^4\t2\t.*not among/,
    /^5\t3\tNo face/,
    /^6\t<i>4<\/i>\t.*more than one face/,
    /^7\t5\t.*not among/,
    /^8\t6\t.*03\/04/,
  ];
  assert.equal(rows.length, expected.length);
  for (const [index, row] of rows.entries()) assert.match(row, expected[index]);

  await press(page, "Month first: 4 March");
  await see(page, "1 photo was already in the gallery.");
  await press(page, "Cases");
  await page.locator("#cases button").filter({ hasText: "Age today" }).click();
  await see(page, "Apply changes");
  assert.equal(await page.locator("#editor").getByLabel("Date of birth").inputValue(), "1956-03-04");
});

test("a row whose photo is absent does not get another child's of the same name", async (t) => {
  const { page } = await open(t);
  const sheet = "case,photo,age\nS-1,smith/1.jpg,5\n";
  await importFolder(page, folderWith(t, { "jones/1.jpg": PHOTOS["photos/b.jpg"], "cases.csv": sheet }));
  await see(page, "1 row could not be used.");
  assert.match(await page.locator("#unusable-rows").innerText(), /^2\tS-1\t.*smith\/1\.jpg.*not among/);
  await holds(page, "0 cases.");
});

test("a loose photo that two rows could mean goes to neither", async (t) => {
  const { page } = await open(t);
  const sheet = "case,photo,age\nS-1,smith/1.jpg,5\nJ-2,jones/1.jpg,6\n";
  const folder = folderWith(t, { "1.jpg": PHOTOS["photos/b.jpg"], "cases.csv": sheet });
  await press(page, "Start a new gallery");
  await choose(page, "Choose files", [path.join(folder, "1.jpg"), path.join(folder, "cases.csv")]);
  await press(page, "Add the sheet’s cases");
  await see(page, "2 rows could not be used.");
  assert.equal(await page.locator("#unusable-rows").getByText("several photos").count(), 2);
});

test("counts take the plural forms of the page's language", async (t) => {
  const { page } = await visit(t, { query: "cases.html?lang=ar" });
  await page.click("#new-gallery");
  await holds(page, "لا توجد حالات.");
  await page.setInputFiles("#import-folder", folderWith(t, { ...PHOTOS, "cases.csv": SHEET }));
  await page.click("#run-import");
  await holds(page, "حالتان.");
});

test("an edit that is refused changes nothing", async (t) => {
  const { page } = await withTwoCases(t);
  await cases.saveGallery(page);
  await see(page, "Saved as");
  const editor = page.locator("#editor");
  const edit = () => page.locator("#cases button").filter({ hasText: "B-2" }).click();
  await press(page, "Cases");
  await edit();
  await editor.getByLabel("Age in the photo").fill("60");
  await editor.getByLabel("Case number").fill("A-1");
  await press(page, "Apply changes");
  await problem(page, "already a case");
  await press(page, "Cancel");
  await reply(page, "Discard the changes");
  await editor.waitFor({ state: "hidden" });
  await edit();
  await editor.waitFor();
  assert.equal(await editor.getByLabel("Age in the photo").inputValue(), "77");
  assert.equal(await editor.getByLabel("Case number").inputValue(), "B-2");
  assert.ok(!(await leavingWarns(page)));
});

test("a dropped folder is imported, and its photos are not given to the next sheet", async (t) => {
  const { page } = await open(t);
  await press(page, "Start a new gallery");
  await button(page, "Choose files").waitFor();
  await cases.dropPaths(page, folderWith(t, { ...PHOTOS, "cases.csv": SHEET }));
  await press(page, "Add the sheet’s cases");
  await see(page, "2 new cases.");

  const buffer = Buffer.from("case,photo,age\nZ-9,a.png,4\n");
  await choose(page, "Choose files", { name: "other.csv", mimeType: "text/csv", buffer });
  await press(page, "Add the sheet’s cases");
  await see(page, "not among the files");
});

test("cases are added by form, corrected, closed, removed and merged", async (t) => {
  const { page } = await withTwoCases(t);
  const both = await cases.saveGallery(page);
  const [form, editor] = [page.locator("#case-form"), page.locator("#editor")];
  await choose(page, "Choose a photo", { name: "two.png", mimeType: "image/png", buffer: twoFaces() });
  await form.getByLabel("Case number").fill("C-3");
  await form.getByLabel("Age in the photo").fill("38");
  await press(page, "Add to the gallery");
  await problem(page, "Choose one of them first");
  await press(page, "Face 2");
  await press(page, "Add to the gallery");
  await holds(page, "3 cases.");

  await press(page, "Cases");
  await page.getByLabel("Find by").fill("c-3");
  await see(page, "1 to 1 of 1");
  await page.locator("#cases button").click();
  await editor.getByLabel("Case number").fill("A-1");
  await press(page, "Apply changes");
  await editor.getByRole("alert").waitFor();
  await editor.getByLabel("Case number").fill("C-30");
  await editor.getByLabel("Age in the photo").fill("36,5");
  await editor.getByLabel("Closed as found").check();
  await press(page, "Apply changes");
  await page.getByRole("button", { name: /C-30.*Closed as found/ }).waitFor();
  assert.equal((await search(page, ASTRONAUT, 38)).closed, 1);
  assert.deepEqual(await shownCases(page), ["A-1", "B-2"]);

  await button(page, "Open case").first().click();
  await press(page, "Remove case");
  await press(page, "Remove for good");
  await see(page, "1 case searched.");
  assert.deepEqual(await shownCases(page), ["B-2"]);

  await press(page, "Add cases");
  await choose(page, "Choose a gallery to merge", galleryFile(both));
  await cases.unlock(page);
  await see(page, "0 cases added. 1 case was in both galleries.");

  await press(page, "Close gallery");
  await reply(page, "Cancel");
  await see(page, "Not saved yet");
  await press(page, "Close gallery");
  await press(page, "Close without saving");
  await button(page, "Open a gallery").waitFor();
  assert.doesNotMatch(await page.locator("body").textContent(), /B-2|C-30/);
});

test("a wrong passphrase, a cut-off file and a newer version are each named", async (t) => {
  const { page } = await withTwoCases(t);
  await press(page, "Save gallery");
  await page.locator("#saving").getByLabel("Passphrase", { exact: true }).fill("one thing");
  await page.locator("#saving").getByLabel("The same passphrase again").fill("another");
  await press(page, "Save the file");
  await problem(page, "passphrases differ");
  await page.getByLabel("Do not lock it").check();
  await see(page, "Anyone who gets this file");
  const plain = await downloaded(page, "Save the file");
  const locked = await cases.saveGallery(page);
  await press(page, "Close gallery");

  for (const [bytes, words] of [
    [plain.subarray(0, plain.length >> 1), /cut off/],
    [cases.fromNewerVersion(plain), /newer version/],
    [Buffer.from(SHEET), /not a.*gallery/],
  ]) {
    await choose(page, "Open a gallery", galleryFile(bytes));
    await problem(page, words);
  }
  await choose(page, "Open a gallery", galleryFile(locked.subarray(0, -100)));
  await cases.unlock(page, "not this one");
  await problem(page, /passphrase/);
  await cases.unlock(page);
  await problem(page, /cut off/);
  await press(page, "Cancel");
  await choose(page, "Open a gallery", galleryFile(plain));
  await holds(page, "2 cases.");
});

test("unsaved work comes back after the worker crashes", async (t) => {
  const { page } = await withTwoCases(t);
  await cases.saveGallery(page);
  const folder = folderWith(t, { "c.png": PHOTOS["photos/a.png"], "more.csv": "case,photo,age\nC-3,c.png,30\n" });
  await choose(page, "Choose files", [path.join(folder, "c.png"), path.join(folder, "more.csv")]);
  await press(page, "Add the sheet’s cases");
  await holds(page, "3 cases.");
  await search(page, HOPPER, 77);
  await cases.ruleOut(page);
  const before = JSON.parse(await downloaded(page, "JSON"));

  await page.workers()[0].evaluate(() => void setTimeout(() => self.reportError(new Error("a trap"))));
  await press(page, "Search the gallery");
  await problem(page, "it will bring back the gallery");
  assert.ok(await leavingWarns(page));
  await press(page, "Try again");
  assert.deepEqual(await search(page, HOPPER, 77), before);
  await see(page, "Not saved yet");
  assert.equal(await page.getByRole("alert").count(), 0);
});
