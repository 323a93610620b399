// What a poster carries, read back from its files.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { estimateAt, fillPoster, pick, save, setAges, visit } from "./support/browser.js";
import { folderWith } from "./support/cases.js";
import { astronaut } from "./support/forms.js";
import { blank, decode } from "./support/pictures.js";
import { readPdf, readPicture, swatch } from "./support/printed.js";
import { portrait, setting } from "./support/settings.js";

const [BLUE, GREEN] = [
  [0, 0, 255],
  [0, 255, 0],
];
const CALL = "مركز شرطة النسيم +966 11 234 5678 أو الهلال الأحمر";

async function withChild(t, from, options) {
  const { page } = await visit(t, options);
  await pick(page, portrait("astronaut.png"));
  await setAges(page, from, 18);
  return page;
}

const printed = async (page, paper = "A4") => readPdf((await save(page, paper)).bytes);

test("the QR code of the command's PDF decodes once it is rendered", async (t) => {
  const out = path.join(folderWith(t, { "empty.txt": "" }), "poster.pdf");
  for (const [language, paper, website, expected] of [
    ["en", "a4", [], "tel:+966112345678"],
    ["ar", "letter", ["--website", "example.org/case/7?from=poster"], "https://example.org/case/7?from=poster"],
  ]) {
    const facts = ["--from", "6", "--to", "18", "--call", CALL, "--language", language, "--paper", paper, ...website];
    execFileSync(setting("STILLYOU_COMMAND"), ["poster", portrait("astronaut.png"), ...facts, "-o", out], {
      stdio: "pipe",
    });
    const { code, text } = await readPdf(readFileSync(out));
    assert.equal(code, expected);
    assert.ok(text.includes("+966 11 234 5678"), text);
  }
});

for (const locale of ["en-US", "de-DE"]) {
  test(`a poster has one age, and says where it is wrong, in a browser set to ${locale}`, async (t) => {
    const page = await withChild(t, "5,5", { locale, viewport: { width: 360, height: 740 } });
    const [ageNow, slider] = [page.getByLabel("Age now"), page.getByLabel("Show them at age")];
    const refused = async (field, words) => {
      await page.getByRole("button", { name: "A4" }).click();
      const fault = page.locator(`#${field}:focus + #poster-problem`, { hasText: words });
      await fault.waitFor();
      const { y, height } = await fault.boundingBox();
      assert.ok(y > 0 && y + height < 740, `${field}'s fault is at ${y}`);
    };
    await fillPoster(page, { "Whom to call": "Police" });
    await refused("age-now", "age today is not known");
    await ageNow.fill("9");
    await estimateAt(page, 9);
    await refused("call", "needs a number");
    await page.getByLabel("Whom to call").fill("Police 112");
    await page.getByLabel("Missing since").fill("2010-01-01");
    await refused("age-now", "before they were born");
    await page.getByLabel("Missing since").fill("");
    assert.match((await printed(page)).text, /Photo at age 5\.5\s+Computer estimate at age 9\s+Age now: 9\b/);
    await slider.fill("12");
    assert.equal(await ageNow.inputValue(), "12");

    await page.getByLabel("Date of the photo").fill(`${new Date().getFullYear() - 10}-01-01`);
    await page.getByText("From the dates above").waitFor();
    const dated = await ageNow.inputValue();
    assert.ok(["15", "16"].includes(dated) && !(await ageNow.isEditable()), dated);
    await slider.fill("40");
    assert.match((await printed(page)).text, new RegExp(`estimate at age ${dated}\\s+Age now: ${dated}\\b`));
    assert.equal(await slider.inputValue(), dated);
  });
}

test("a child who went missing this year gets the photo alone", async (t) => {
  const page = await withChild(t, 9);
  await fillPoster(page, { "Age now": "9", "Whom to call": "Police 112" });
  const { text } = await printed(page);
  assert.ok(text.includes("Photo at age 9") && !text.includes("estimate"), text);
});

test("a poster carries the child's looks, the agency and an artist's picture, and the next child's does not", async (t) => {
  const page = await withChild(t, 6);
  await page.getByRole("radio", { name: "Girl" }).check();
  await fillPoster(page, { "Age now": "18", "Whom to call": CALL, Hair: "Red", Eye: "Hazel", Height: "118 cm" });
  const plain = await printed(page, "Letter");
  assert.equal(plain.code, "tel:+966112345678");
  assert.match(plain.text, /Sex: Female\s+Hair: Red\s+Eyes: Hazel\s+Height when last seen: 118 cm/);
  assert.match(plain.text, new RegExp(`made on \\d+ \\w+ ${new Date().getFullYear()}`));

  await page.getByText("For the police or an organisation").click();
  await page.getByLabel("Issued by").fill("Leeds Police");
  await page.getByLabel("Web page").fill("example.org/7");
  await page.setInputFiles("#logo input", { name: "a.png", mimeType: "", buffer: blank().subarray(0, 60) });
  await page.locator("#logo .problem:visible").waitFor();
  await page.setInputFiles("#logo input", await swatch(BLUE));
  await page.setInputFiles("#impression input", await swatch(GREEN));
  const issued = await printed(page);
  assert.equal(issued.code, "https://example.org/7");
  assert.ok(/Artist’s impression[^]*Leeds Police/.test(issued.text) && !issued.text.includes("estimate"), issued.text);
  for (const [name, size] of Object.entries({ square: [1440, 1440], tall: [1080, 1920] })) {
    const picture = await readPicture((await save(page, name)).bytes);
    assert.deepEqual(
      [picture.size, picture.code(), picture.has(BLUE), picture.has(GREEN)],
      [size, issued.code, true, true],
    );
  }
  await page.locator("#logo").getByRole("button", { name: "Remove" }).click();
  assert.ok(!(await readPicture((await save(page, "messaging")).bytes)).has(BLUE));

  await pick(page, portrait("grace_hopper.jpg"));
  await page.locator("#poster").waitFor({ state: "hidden" });
  await setAges(page, 6, 20);
  await fillPoster(page, { "Age now": "20", "Whom to call": "112" });
  assert.doesNotMatch((await printed(page)).text, /Artist|Hazel|Female/);
});

test("the browser's tallest and deepest letters are drawn whole", async (t) => {
  const page = await withChild(t, 6);
  await page.workers()[0].evaluate(() => {
    const canvas = self.OffscreenCanvasRenderingContext2D.prototype;
    const { getImageData } = canvas;
    Object.assign(self, { drawn: 0, clipped: 0 });
    canvas.getImageData = function (...place) {
      const pixels = getImageData.apply(this, place);
      const { width, height, data } = pixels;
      const isEdge = (at) => at < width || at >= width * (height - 1) || at % width === 0 || at % width === width - 1;
      self.drawn++;
      self.clipped += data.some((alpha, at) => alpha > 0 && at % 4 === 3 && isEdge(at >> 2));
      return pixels;
    };
  });
  await fillPoster(page, { Name: "कृष्णमूर्ति ऊँट्टू أَإِيْمُّ Ễ̃̃̃̃j̰̰̰", "Age now": "18", "Whom to call": CALL });
  await save(page, "messaging");
  const [drawn, clipped] = await page.workers()[0].evaluate(() => [self.drawn, self.clipped]);
  assert.ok(drawn > 40, `${drawn} words`);
  assert.equal(clipped, 0);
});

test("a small face is saved at a size that can be seen", async (t) => {
  const { page } = await visit(t);
  await pick(page, await astronaut().resize(200).png().toBuffer());
  await setAges(page, 6, 18);
  assert.equal(decode((await save(page)).bytes).width, 969);
});
