// From a photo and two dates to a poster.

import assert from "node:assert/strict";
import { test } from "node:test";
import sharp from "sharp";
import { cachedFiles, canvasPixels, estimateAt, fillPoster, pick } from "./support/browser.js";
import { readyOffline, save, setAges, visit } from "./support/browser.js";
import { astronaut } from "./support/forms.js";
import { portrait } from "./support/settings.js";

const SECRET = "Rue-des-Lilas";

test("dates give both ages, and the whole head shows until the user chooses the face", async (t) => {
  const { page } = await visit(t);
  await page.clock.setFixedTime(new Date(2026, 5, 15, 12));
  await page.reload();
  await pick(page, portrait("astronaut.png"));
  const [born, taken] = [page.getByLabel("Date of birth"), page.getByLabel("Date of the photo")];
  await born.fill("2001-06-16");
  await taken.fill("2004-06-16");
  await estimateAt(page, 24);
  await page.getByRole("img", { name: "Original photo Age 3", exact: true }).waitFor();
  assert.ok(await page.getByLabel("Whole head").isChecked());
  const head = await canvasPixels(page, "original");
  await page.getByText("Is that age right?").waitFor();

  const unsexed = await canvasPixels(page, "estimate");
  await page.getByRole("radio", { name: "Boy" }).check();
  await page.waitForFunction((before) => document.getElementById("estimate").toDataURL() !== before, unsexed);

  await page.locator("#strip").getByRole("button", { name: "Age 6" }).click();
  await estimateAt(page, 6);
  assert.ok((await canvasPixels(page, "original")) === head);
  await page.getByLabel("Face only").click();
  await page.getByLabel("Show them at age").fill("30");
  await estimateAt(page, 30);
  assert.ok(await page.getByLabel("Face only").isChecked());
  assert.ok((await canvasPixels(page, "original")) !== head);

  for (const [day, words] of Object.entries({
    "1999-01-01": "is impossible for someone born",
    "2026-06-16": "in the future",
  })) {
    await taken.fill(day);
    await page.getByText(words).waitFor();
    await page.locator("#estimate").waitFor({ state: "hidden" });
  }
  await born.fill("1960-01-01");
  await taken.fill("1998-01-01");
  await estimateAt(page, 45);
  await page.getByText("Age today: 66. The nearest").waitFor();
});

test("a poster is saved three ways without the photo's metadata, and only the app stays behind", async (t) => {
  const { page, host } = await visit(t, { offline: true });
  await readyOffline(page);
  const app = await cachedFiles(page, host.url);
  const exif = { IFD0: { Artist: SECRET }, IFD3: { GPSLatitudeRef: "N", GPSLatitude: "51/1 30/1 3230/100" } };
  const photo = await astronaut().withExif(exif).jpeg().toBuffer();
  assert.ok(photo.includes(SECRET));
  await pick(page, photo);
  await setAges(page, 38, 45);

  await fillPoster(page, {
    Name: "ليلى <b>Núñez</b>",
    "Age now": "45",
    "Missing since": "2019-03-25",
    "Case number": "A-17",
  });
  await page.getByRole("button", { name: "A4" }).click();
  await page.getByText("needs a number to call").waitFor();
  await page.getByLabel("Whom to call").fill("Police 112");
  await page.getByLabel("Identifying marks").fill("scar ".repeat(2000));
  await page.getByRole("button", { name: "A4" }).click();
  await page.locator("#poster-problem").getByText("“Marks” has more than 300").waitFor();
  await page.getByLabel("Identifying marks").fill("A scar on the chin");

  const files = [await save(page, "A4"), await save(page, "Letter"), await save(page, "messaging"), await save(page)];
  const [a4, letter, jpeg, png] = files;
  assert.deepEqual([a4.name, letter.name, jpeg.name], ["poster-a4.pdf", "poster-letter.pdf", "poster.jpg"]);
  const paper = ({ bytes }) => /MediaBox\s*\[0 0 (\d+)\S* (\d+)/.exec(bytes.toString("latin1")).slice(1).map(Number);
  assert.deepEqual([paper(a4)[0], paper(letter)], [595, [612, 792]]);
  for (const { name, bytes } of files) assert.ok(!bytes.includes(SECRET) && !bytes.includes("Exif\0\0"), name);
  for (const { name, bytes } of [jpeg, png]) {
    assert.equal((await sharp(bytes).metadata()).exif, undefined, name);
    assert.ok(bytes.includes("TrainedAlgorithmicMedia"), name);
  }
  await page.getByLabel("Name").fill("Another name");
  assert.ok(!(await save(page, "messaging")).bytes.equals(jpeg.bytes));

  assert.deepEqual(await page.context().storageState({ indexedDB: true }), { cookies: [], origins: [] });
  const elsewhere = async () => [
    sessionStorage.length,
    await Array.fromAsync((await navigator.storage.getDirectory()).keys()),
  ];
  assert.deepEqual(await page.evaluate(elsewhere), [0, []]);
  assert.deepEqual(await cachedFiles(page, host.url), app);
  const served = host.requests.filter(({ inSite }) => inSite).map(({ file }) => file);
  assert.deepEqual(
    app.filter((file) => !served.includes(file)),
    [],
  );

  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Clear everything" }).click()]);
  await readyOffline(page);
  const typed = (fields) => fields.filter(({ type, value }) => ["text", "date", "file"].includes(type) && value).length;
  assert.equal(await page.locator("input").evaluateAll(typed), 0);
  assert.equal(await page.locator("canvas:visible").count(), 0);

  await page.getByRole("button", { name: "Remove the offline copy" }).click();
  await page.getByText("copy is removed").waitFor();
  assert.deepEqual(await cachedFiles(page, host.url), []);
  assert.equal(await page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length), 0);
});

test("what is saved from the example says that it is no real child, and a real photo's does not", async (t) => {
  const { page } = await visit(t);
  await page.getByRole("button", { name: "Try an example" }).click();
  await estimateAt(page, 18);
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const canvas = self.OffscreenCanvasRenderingContext2D.prototype;
    const { fillText } = canvas;
    canvas.fillText = function (words, ...place) {
      self.lettering += words;
      fillText.call(this, words, ...place);
    };
  });
  const lettering = async (name) => {
    await worker.evaluate(() => (self.lettering = ""));
    await save(page, name);
    return worker.evaluate(() => self.lettering);
  };
  await fillPoster(page, { "Age now": "18", "Whom to call": "Police 112" });
  for (const name of ["Save both pictures", "A4"]) assert.match(await lettering(name), /Composite.*no.*real.*child/);
  await pick(page, portrait("astronaut.png"));
  await page.getByText("Type their age").waitFor();
  await setAges(page, 6, 18);
  assert.match(await lettering("Save both pictures"), /^\W*Photo\W+at\W+age\W+6/);
});

test("ages and dates that can't all be true are refused, with the reason", async (t) => {
  const { page } = await visit(t);
  await page.clock.setFixedTime(new Date(2026, 5, 15, 12));
  await page.reload();
  await pick(page, portrait("astronaut.png"));
  await setAges(page, 33, 40);
  await page.getByLabel("Date of birth").fill("2008-05-01");
  await page.getByText(/The age in a photo is 33, but by the dates this child is 18 today/).waitFor();
  await page.locator("#estimate").waitFor({ state: "hidden" });
  assert.ok(await page.getByRole("button", { name: "Make a poster" }).isDisabled());
  await page.getByLabel("Date of birth").fill("1908-05-01");
  await page.getByText("over 100 today").waitFor();

  await page.getByLabel("Date of birth").fill("2008-05-01");
  await page.getByLabel("How old").fill("5");
  await estimateAt(page, 18);
  await fillPoster(page, { "Missing since": "2007-01-01", "Whom to call": "Police 112" });
  await page.getByRole("button", { name: "A4" }).click();
  await page.getByText("before they were born").waitFor();
  await page.getByLabel("Missing since").fill("2014-01-01");
  assert.equal((await save(page, "A4")).name, "poster-a4.pdf");
});
