// Marks can be corrected, and stay with their own photo.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pick, problem, tapMarks, visit } from "./support/browser.js";
import { button, press, see } from "./support/cases.js";
import { SMALL_MARKS, smallFace } from "./support/forms.js";
import { blank } from "./support/pictures.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

/** Where the placed rings are, as fractions of the photo. */
async function rings(page) {
  await page.locator("#marking").waitFor();
  return page
    .locator(".pin:not(.waiting)")
    .evaluateAll((pins) => pins.map(({ style }) => [style.left, style.top].map((share) => parseFloat(share) / 100)));
}

const photoWidth = async (page) => (await page.locator("#whole-photo").boundingBox()).width;

test("on a small face, each tap places its ring, and a ring can be dragged, undone and cleared", async (t) => {
  const { page } = await visit(t, PHONE);
  await pick(page, await smallFace());
  await press(page, "Mark a different face");
  await tapMarks(page, SMALL_MARKS);
  const tapped = await rings(page);
  // The eyes are 0.02 apart.
  const slips = tapped.flat().map((share, at) => Math.abs(share - SMALL_MARKS.flat()[at]));
  assert.ok(slips.length === 6 && Math.max(...slips) < 0.005, String(slips));
  const [one, other] = await Promise.all(["#pin-0", "#pin-1"].map((pin) => page.locator(pin).boundingBox()));
  assert.ok(one.x + one.width < other.x, "the rings overlap");

  await page.mouse.move(one.x + 10, one.y + 20);
  await page.mouse.down();
  await page.mouse.move(one.x + 30, one.y + 20, { steps: 4 });
  await page.mouse.up();
  const [[x, y], ...rest] = await rings(page);
  assert.deepEqual(
    [Math.round((x - tapped[0][0]) * (await photoWidth(page))), y.toFixed(4)],
    [20, tapped[0][1].toFixed(4)],
  );
  assert.deepEqual(rest, tapped.slice(1));

  await press(page, "Undo");
  assert.deepEqual(await rings(page), tapped);
  await press(page, "Undo");
  await see(page, "Tap next: The middle of the mouth");
  assert.ok(await button(page, "Use this face").isDisabled());
  await press(page, "Clear the marks");
  assert.deepEqual(await rings(page), []);
  assert.ok((await photoWidth(page)) < 360, "the whole photo should show again");
  await press(page, "Undo");
  assert.deepEqual(await rings(page), tapped.slice(0, 2));
});

test("marking is resumed after Cancel, and no other photo gets its marks", async (t) => {
  const { page } = await visit(t, PHONE);
  await pick(page, blank());
  await press(page, "Mark the face myself");
  await tapMarks(page, [[0.3, 0.4]]);
  const begun = await rings(page);
  await press(page, "Cancel");
  await problem(page, "No face was found");
  await page.keyboard.press("Enter");
  assert.deepEqual([begun.length, await rings(page)], [1, begun]);
  await see(page, "Tap next: The other eye");
  await press(page, "Cancel");

  await pick(page, await smallFace());
  await press(page, "Mark a different face");
  assert.deepEqual(await rings(page), []);
  await tapMarks(page, SMALL_MARKS);
  const used = await rings(page);
  await press(page, "Use this face");
  await press(page, "Change the marks");
  assert.deepEqual(await rings(page), used);
});
