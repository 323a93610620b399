// An office's register in the page: its columns in, posters from it, and its cases out again.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import * as cases from "./support/cases.js";
import { readPdf, readPicture, swatch } from "./support/printed.js";
import { MAPPED, chooseRegister, registerFolder, unzipped, workbook } from "./support/register.js";

const { PASSPHRASE, button, command, downloaded, editCase, folderWith, holds, press, see } = cases;

const listed = (gallery) => JSON.parse(command("gallery", "list", gallery, "--json")).cases;
const shown = (page) => page.locator("#cases .number").allTextContents();

function stored(t, bytes) {
  const file = path.join(folderWith(t, {}), "office.stillyou");
  writeFileSync(file, bytes);
  return file;
}

/** The register as the command imports it. One of its photos has no age. */
function byCommand(t) {
  const folder = registerFolder(t);
  const [gallery, columns] = [path.join(folder, "g"), MAPPED.map((pair) => `--column=${pair.join("=")}`)];
  assert.throws(() => command("gallery", "add", gallery, path.join(folder, "register.xlsx"), ...columns), /1 of 8/);
  return gallery;
}

async function withGallery(t, gallery) {
  const { page } = await cases.openCases(t);
  await cases.openGallery(page, readFileSync(gallery));
  await press(page, "Cases");
  await see(page, "1 to 6 of 6");
  return page;
}

test("columns are mapped before the import, as the command maps them, and a failed row is fixed", async (t) => {
  const { page } = await cases.openCases(t);
  await chooseRegister(t, page);
  await see(page, "Columns understood: 15 of 18");
  assert.equal(await page.locator("#columns").getByLabel("Date of photo 2").inputValue(), "taken 2");
  await press(page, "Add the sheet’s cases");
  await see(page, /6 new cases\. 1 photo added.* 1 row could not be used/);
  assert.deepEqual(listed(stored(t, await cases.saveGallery(page))), listed(byCommand(t)));

  await press(page, "Fix row 8");
  await press(page, "Add this row");
  await page.locator("#fixer-problem").getByText("The age is missing").waitFor();
  await page.locator("#fixer").getByLabel("Age in the photo").fill("8");
  await press(page, "Add this row");
  await see(page, /Row 8 is now in case .R-6/);
  assert.equal(await page.locator("#unusable").isVisible(), false);
  const ages = await (await editCase(page, "R-6")).getByLabel("Age in the photo").all();
  assert.deepEqual(await Promise.all(ages.map((age) => age.inputValue())), ["3", "8"]);
});

test("a row whose photo is missing gets one on the spot, and the form takes a case without one", async (t) => {
  const { page } = await cases.openCases(t);
  const sheet = "case,photo,age,born,Ward\nA,gone.png,5,03/04/2010,West\nB,,,25/04/2010,";
  await cases.importFolder(page, folderWith(t, { "cases.csv": sheet }));
  await press(page, "Fix row 2");
  await cases.choose(page, "Choose this row’s photo", cases.HOPPER);
  await press(page, "Add this row");
  await holds(page, "2 cases.");
  await page.locator("#case-form").getByLabel("Case number").fill("C");
  await press(page, "Add to the gallery");
  await see(page, "No photo was added");
  const facts = listed(stored(t, await cases.saveGallery(page))).map((one) => [
    one.born,
    one.photos.length,
    one.columns,
  ]);
  assert.deepEqual(facts, [
    ["2010-04-03", 1, { Ward: "West" }],
    ["2010-04-25", 0, undefined],
    [null, 0, undefined],
  ]);
});

test("posters are made of open cases that do not withhold consent, from facts that can be corrected", async (t) => {
  const page = await withGallery(t, byCommand(t));
  const editor = await editCase(page, "R-4");
  await see(page, "Under review");
  await editor.getByLabel("The child is still missing").check();
  await editor.getByLabel("Missing since").first().fill("July 2016");
  await editor.getByLabel("missing since", { exact: true }).fill("");
  await press(page, "Apply changes");
  await (await editCase(page, "R-6")).getByLabel("Consent to publish").selectOption("withheld");
  await press(page, "Apply changes");

  await press(page, "Tick all that fit");
  await press(page, "Posters");
  const files = unzipped(await downloaded(page, "Make the posters"));
  assert.deepEqual(Object.keys(files), ["case-R-1.pdf", "case-R-1.jpg", "case-R-4.pdf", "case-R-4.jpg"]);
  assert.match(files["case-R-1.pdf"].toString("latin1"), /Scar on left hand[^]*Northport[^]*\+00 555 0101/);
  assert.match(files["case-R-4.pdf"].toString("latin1"), /Missing since: July 2016/);
  await see(page, "Posters made: 2 of 6.");
  const notes = (await page.locator("#chosen-notes li").allTextContents()).join("|");
  assert.match(notes, /R-2.*found.*\|.*R-3.*withheld.*\|.*R-5.*no photo.*\|.*R-6.*withheld/);

  await page.locator("#group").selectOption("due");
  await see(page, "1 to 2 of 2");
  assert.deepEqual(await shown(page), ["R-3", "R-6"]);
  const { estimated, columns, unclear_status } = listed(stored(t, await cases.saveGallery(page)))[3];
  assert.ok(estimated && !columns && !unclear_status);
});

test("an office's posters carry its name and logo, and an artist's picture goes to one case only", async (t) => {
  const page = await withGallery(t, byCommand(t));
  await (await editCase(page, "R-1")).getByLabel("Eye colour").fill("Hazel");
  await press(page, "Apply changes");
  const dialog = page.locator("#posters");
  const [blue, green] = [
    [0, 0, 255],
    [0, 255, 0],
  ];
  const posterOf = async (number) => {
    const files = unzipped(await downloaded(page, "Make the posters"));
    await page.locator("#postering").waitFor({ state: "hidden" });
    return [await readPdf(files[`case-${number}.pdf`]), await readPicture(files[`case-${number}.square.jpg`])];
  };
  await page.locator("#cases input[value=R-1]").check();
  await press(page, "Posters");
  await dialog.getByLabel("Picture to send").selectOption("square");
  await dialog.getByLabel("Whom to call").fill("112");
  await dialog.getByLabel("Issued by").fill("North Office");
  await page.setInputFiles("#posters-logo input", await swatch(blue));
  await page.setInputFiles("#posters-impression input", await swatch(green));
  const [first, firstPicture] = await posterOf("R-1");
  assert.match(first.text, /Artist’s impression[^]*Eyes: Hazel[^]*North Office/);
  assert.deepEqual([first.code, firstPicture.has(blue), firstPicture.has(green)], ["tel:+005550101", true, true]);

  await page.locator("#cases input[value=R-6]").check();
  await press(page, "Posters");
  assert.ok(await page.locator("#posters-impression").isHidden());
  const [second, secondPicture] = await posterOf("R-6");
  assert.match(second.text, /Computer estimate[^]*North Office/);
  assert.deepEqual([secondPicture.has(blue), secondPicture.has(green)], [true, false]);
});

test("an export is the command's, a partner gets only what is ticked, and the gallery is unchanged", async (t) => {
  const gallery = byCommand(t);
  const [page, out] = [await withGallery(t, gallery), path.join(folderWith(t, {}), "out")];
  assert.ok(await button(page, "Export").isDisabled());
  await press(page, "Tick all that fit");
  await press(page, "Export");
  await see(page, "It is not encrypted.");
  const files = unzipped(await downloaded(page, "Download, not encrypted"));
  command("gallery", "export", gallery, "-o", out);
  assert.equal(Object.keys(files).length, 7);
  for (const [name, bytes] of Object.entries(files)) assert.ok(bytes.equals(readFileSync(path.join(out, name))), name);

  await press(page, "Tick none");
  await page.getByLabel(/Choose case .R-1/).check();
  for (const withNotes of [true, false]) {
    await press(page, "For a partner");
    for (const field of await page.locator("#sharing [type=password]").all()) await field.fill(PASSPHRASE);
    if (withNotes) await page.getByLabel("Include notes").check();
    const bytes = await downloaded(page, "Save the partner’s file");
    assert.ok(bytes.toString("latin1").startsWith("age-encryption.org"));
    const theirs = listed(stored(t, bytes)).map((one) => [one.case, one.columns?.District]);
    assert.deepEqual(theirs, [["R-1", withNotes ? "North" : undefined]]);
  }

  const copies = [gallery, stored(t, await cases.saveGallery(page))];
  for (const copy of copies) command("gallery", "passphrase", copy, "--no-passphrase");
  assert.ok(readFileSync(copies[0]).equals(readFileSync(copies[1])));
  const other = (await cases.openCases(t)).page;
  await cases.importFolder(other, out);
  await see(other, /6 new cases\. 1 photo added.* 0 rows could not be used/);
});

test("a workbook of 10,000 rows shows progress, can be stopped, and leaves the page responsive", async (t) => {
  const { page } = await cases.openCases(t);
  await press(page, "Start a new gallery");
  await cases.choose(page, "Choose files", { name: "many.xlsx", mimeType: "", buffer: workbook("many.xlsx") });
  await page.evaluate(() => {
    window.longest = 0;
    const note = (list) => (window.longest = Math.max(window.longest, ...list.getEntries().map((one) => one.duration)));
    new PerformanceObserver(note).observe({ type: "longtask" });
    // At the first sign of progress, since the whole takes only seconds.
    const stop = new MutationObserver(() => (stop.disconnect(), document.getElementById("stop-import").click()));
    stop.observe(document.getElementById("import-progress-text"), { childList: true });
  });
  await press(page, "Add the sheet’s cases");
  await see(page, /rows were not reached/);
  assert.match(await page.locator("#import-progress-text").textContent(), /^Row \d+ of 10,000$/);
  const began = performance.now();
  await press(page, "Add the sheet’s cases");
  await see(page, /1,000 rows could not be used/);
  await holds(page, "9,000 cases.");
  const longest = await page.evaluate(() => window.longest);
  t.diagnostic(`${Math.round(performance.now() - began)} ms, and the page's longest task ${longest} ms`);
  assert.ok(longest < 1000);
  assert.equal(await page.locator("#unusable-rows tr").count(), 100);
  await press(page, "Show more rows");
  assert.equal(await page.locator("#unusable-rows tr").count(), 200);
});
