// The photos that families bring, and the ways in which they bring them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import sharp from "sharp";
import { canvasPixels, estimateAt, pick, problem, setAges, tapMarks, visit } from "./support/browser.js";
import { folderWith, holds, importFolder, openCases, search } from "./support/cases.js";
import { FORMS, MARKS, astronaut } from "./support/forms.js";
import { pageWithHooks } from "./support/hooks.js";
import { blank } from "./support/pictures.js";
import { portrait } from "./support/settings.js";

const ASTRONAUT = portrait("astronaut.png");

/** The function that comes back gives a photo's feature, read as the worker reads it. */
async function featureReader(t) {
  const page = await pageWithHooks(t, "cpu");
  await page.evaluate(
    () => void (window.engine = new window.build.bindings.Engine(window.models, window.build.backend)),
  );
  const read = async ([base64, marks]) => {
    const { engine, build } = window;
    const { readPicture } = await import("./worker/pictures.js");
    const file = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
    const picture = await readPicture(file, build.bindings, false);
    const open = marks ? build.bindings.OpenPhoto.marked(picture, marks) : await engine.findFaces(picture);
    return [...(await engine.feature(open))];
  };
  return (bytes, marks) => page.evaluate(read, [bytes.toString("base64"), marks]);
}

const cosine = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

test("every form of a photo gives the same face", async (t) => {
  const feature = await featureReader(t);
  const clean = await feature(readFileSync(ASTRONAUT));
  assert.ok(cosine(clean, await feature(readFileSync(portrait("grace_hopper.jpg")))) < 0.5);
  const forms = [...Object.entries(FORMS), ["marked by hand", () => readFileSync(ASTRONAUT), MARKS]];
  for (const [name, make, marks] of forms) {
    await t.test(name, async (form) => {
      const likeness = cosine(clean, await feature(await make(), marks));
      form.diagnostic(`cosine ${likeness.toFixed(3)}`);
      assert.ok(likeness >= (name.startsWith("grey") || marks ? 0.8 : 0.9), String(likeness));
    });
  }
});

test("the page states the engine's limit on a photo's size, in the visitor's language", async (t) => {
  const { page } = await visit(t, { query: "?lang=es" });
  const buffer = await FORMS.BMP();
  for (const at of [18, 22]) buffer.writeUInt32LE(20_000, at);
  await page.setInputFiles("#photo", { name: "a.bmp", mimeType: "", buffer });
  await problem(page, "110 megapíxeles");
});

test("a photo comes by the example, the camera or pasting, and HEIC that cannot be read is explained", async (t) => {
  const { page, host } = await visit(t, { hasTouch: true, isMobile: true, viewport: { width: 360, height: 740 } });
  await page.getByText("WebAssembly").waitFor();
  assert.ok(!host.requests.some(({ file }) => file.includes("example")));
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Use the camera" }).click();
  assert.equal(await (await chooser).element().getAttribute("capture"), "environment");
  await (await chooser).setFiles({ name: "a.heic", mimeType: "", buffer: Buffer.from("\0\0\0\x10ftypheic\0\0\0\0") });
  await problem(page, "Get a JPEG first");

  await page.getByRole("button", { name: "Try an example" }).click();
  await estimateAt(page, 18);
  await page.getByRole("img", { name: "Original photo Age 5", exact: true }).waitFor();
  assert.ok(await page.getByRole("radio", { name: "Girl" }).isChecked());
  const credit = page.getByText(/is a composite.*Real photos come out less cleanly/);
  assert.ok(await credit.isVisible());

  await page.evaluate(
    (base64) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], "image.png"));
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    readFileSync(portrait("grace_hopper.jpg"), "base64"),
  );
  await page.getByText("Type their age").waitFor();
  assert.ok(!(await credit.isVisible()));
  assert.equal(await page.locator("#sex :checked").count(), 0, "the example's sex was kept");

  await pick(page, await astronaut().resize(150).toBuffer());
  await page.locator("#tips li").first().waitFor();
});

test("a face is marked by pointer or by keyboard", async (t) => {
  const { page } = await visit(t);
  const use = () => page.getByRole("button", { name: "Use this face" }).click();
  await pick(page, blank());
  await page.getByRole("button", { name: "Mark the face myself" }).click();
  for (let tap = 0; tap < 3; tap++) await page.locator("#whole-photo").click({ position: { x: 20 + 15 * tap, y: 20 } });
  await use();
  await page.getByRole("alert").waitFor();

  await page.getByRole("button", { name: "Cancel" }).click();
  await pick(page, ASTRONAUT);
  const shown = async () => {
    await page.locator("#marking").waitFor({ state: "hidden" });
    await setAges(page, 38, 20);
    const png = Buffer.from((await canvasPixels(page, "original")).split(",")[1], "base64");
    return sharp(png).resize(16, 16, { fit: "fill" }).raw().toBuffer();
  };
  await page.getByRole("button", { name: "Mark a different face" }).click();
  await tapMarks(page, MARKS);
  await use();
  const tapped = await shown();

  await page.getByRole("button", { name: "Change the marks" }).click();
  await page.getByRole("button", { name: "Clear the marks" }).click();
  for (const [name, keys] of [
    ["One eye", { "Shift+ArrowUp": 4 }],
    ["The other eye", { "Shift+ArrowUp": 4, ArrowLeft: 12 }],
    ["The middle of the mouth", { "Shift+ArrowUp": 6, ArrowUp: 1, ArrowLeft: 6 }],
  ]) {
    await page.getByRole("button", { name }).focus();
    for (const [key, times] of Object.entries(keys)) for (let n = 0; n < times; n++) await page.keyboard.press(key);
  }
  await page.getByText("44% from the left, 29% from the top").waitFor();
  await use();
  await page.getByRole("button", { name: "Yes, keep what I typed" }).click();
  const keyed = await shown();
  const difference = tapped.reduce((sum, value, i) => sum + Math.abs(value - keyed[i]), 0) / tapped.length;
  assert.ok(difference < 12, `the portraits differ by ${difference}`);
});

test("a photo that only the browser can decode goes into a gallery, and is searched for", async (t) => {
  const avif = await sharp(ASTRONAUT).avif({ effort: 0 }).toBuffer();
  const files = { "a.avif": avif, "b.jpg": readFileSync(portrait("grace_hopper.jpg")) };
  const folder = folderWith(t, { ...files, "cases.csv": "case,photo,age\nA,a.avif,38\nB,b.jpg,77" });
  const { page } = await openCases(t);
  await importFolder(page, folder);
  await holds(page, "2 cases.");
  const { candidates } = await search(page, `${folder}/a.avif`, 38);
  assert.deepEqual([candidates[0].case, candidates[0].lead], ["A", true]);
});
