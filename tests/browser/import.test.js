// An import keeps its progress, and a file that makes the engine panic costs only itself.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { add, chooseFirst, clear, mirrored } from "./support/album.js";
import { canvasPixels, estimateAt, problem, setAges, visit } from "./support/browser.js";
import * as cases from "./support/cases.js";
import { withFaultyFiles } from "./support/hooks.js";

const { PHOTOS, choose, editCase, folderWith, holds, press, see } = cases;

async function sheetOf(t, ...names) {
  const pictures = [PHOTOS["photos/b.jpg"], (await mirrored("")).buffer, PHOTOS["photos/a.png"]];
  const rows = names.map((name, at) => `N-${at + 1},${name},30`);
  const files = Object.fromEntries(names.map((name, at) => [name, pictures[at % pictures.length]]));
  return folderWith(t, { ...files, "cases.csv": ["case,photo,age", ...rows].join("\n") });
}

async function startImport(page, folder) {
  await press(page, "Add cases");
  await choose(page, "Choose a folder", folder);
  await press(page, "Add the sheet’s cases");
}

const listed = (page) => page.locator("#cases .title").allTextContents();

for (const [device, says] of [
  ["cpu", "WebAssembly"],
  ["gpu", "WebGPU"],
]) {
  test(`on the ${device}, a panic costs one row, and earlier rows and edits stay`, async (t) => {
    const { page } = await cases.openCases(t, { query: `cases.html?device=${device}`, ...withFaultyFiles() });
    const earlier = folderWith(t, { ...PHOTOS, "cases.csv": "case,photo,age\nA-1,photos/a.png,38" });
    await cases.importFolder(page, earlier);
    await (await editCase(page, "A-1")).getByLabel("Name").fill("Edited");
    await press(page, "Apply changes");
    await see(page, "Edited");
    rmSync(path.join(earlier, "photos"), { recursive: true });

    await startImport(page, await sheetOf(t, "1.jpg", "panic-1.png", "panic-2.png", "4.jpg", "5.png"));
    await see(page, /3 new cases\..* 2 rows could not be used\.$/);
    const rows = await page.locator("#unusable-rows tr").allInnerTexts();
    assert.deepEqual(
      rows.map((row) => row.split(":")[0]),
      ["3\tN-2\tThat file could not be read", "4\tN-3\tThat file could not be read"],
    );
    await holds(page, "4 cases.");
    assert.deepEqual(await listed(page), ["A-1 Edited", "N-1 ", "N-4 ", "N-5 "]);
    assert.equal(await page.getByRole("alert").count(), 0);
    assert.equal(await page.locator("#note").textContent(), "");
    assert.match(await page.locator("#device").textContent(), new RegExp(says));
  });
}

test("on the family's page, a panic is a message about that file, and the child stays", async (t) => {
  const { page } = await visit(t, withFaultyFiles());
  await chooseFirst(page, [await clear("panic.png")]);
  await problem(page, "That file could not be read");
  assert.equal(await cases.button(page, "Try again").count(), 0);
  await chooseFirst(page, [await clear("first.png")]);
  await setAges(page, 6, 20);
  const estimate = await canvasPixels(page, "estimate");

  await add(page, [await clear("panic.png"), await mirrored("second.png")]);
  await problem(page, /panic\.png. was left out\. That file could not be read/);
  assert.deepEqual(await page.locator(".photo .file").allTextContents(), ["first.png", "second.png"]);
  await estimateAt(page, 20);
  assert.ok((await canvasPixels(page, "estimate")) === estimate);
});

test("a stopped import keeps its rows, and carries on when the sheet is added again", async (t) => {
  const { page } = await cases.openCases(t, withFaultyFiles());
  await press(page, "Start a new gallery");
  await startImport(page, await sheetOf(t, "1.jpg", "slow.png", "3.png"));
  await see(page, "Row 2 of 3");
  await press(page, "Stop");
  await page.workers()[0].evaluate(() => self.release());
  await see(page, /2 new cases\..*1 row was not reached/);
  assert.ok(await cases.leavingWarns(page));
  await press(page, "Add the sheet’s cases");
  await see(page, /1 new case\..*2 photos were already in the gallery/);
  await holds(page, "3 cases.");
});

test("an import keeps its rows when the worker crashes, and with a draft when the tab does", async (t) => {
  const { page } = await cases.openCases(t, withFaultyFiles());
  const folder = await sheetOf(t, "1.jpg", "slow.png", "3.png");
  await press(page, "Start a new gallery");
  await cases.keepDraft(page);
  await startImport(page, folder);
  await see(page, "Row 2 of 3");

  const next = await cases.afterSuddenEnd(page);
  await press(next, "Carry on");
  await cases.unlock(next);
  await holds(next, "1 case.");
  await startImport(next, await sheetOf(t, "1.jpg", "2.png", "slow.png"));
  await see(next, "Row 3 of 3");
  await next.workers()[0].evaluate(() => void setTimeout(() => self.reportError(new Error("a trap"))));
  await press(next, "Try again");
  await holds(next, "2 cases.");
  await cases.draftSays(next, "is on this device");
  assert.deepEqual(await listed(next), ["N-1 ", "N-2 "]);
});
