// Nothing that was said of one person stays with the next one's face.

import assert from "node:assert/strict";
import { test } from "node:test";
import { add, mirrored, named } from "./support/album.js";
import { canvasPixels, fillPoster, pick, problem, setAges, tapMarks, visit } from "./support/browser.js";
import * as cases from "./support/cases.js";
import { MARKS } from "./support/forms.js";
import { twoFaces } from "./support/pictures.js";

const { ASTRONAUT, HOPPER, button, choose, downloaded, press, question, reply, search, see, withTwoCases } = cases;

async function describeChild(page) {
  await page.getByLabel("Date of birth").fill("2010-06-16");
  await page.getByRole("radio", { name: "Boy" }).check();
  await setAges(page, 6, 20);
  await fillPoster(page, { Name: "The first child", "Identifying marks": "A scar" });
}

const DESCRIBED = ["6", "2010-06-16", true, "The first child", "A scar"];
const BLANK = ["", "", false, "", ""];

async function description(page) {
  const value = (selector) => page.locator(selector).inputValue();
  const isBoy = page.locator("#sex-male").isChecked();
  return Promise.all([value("[name=from]"), value("#born"), isBoy, value("#name"), value("#marks")]);
}

const isPicked = (page, name) => page.getByRole("button", { name, pressed: true }).waitFor();

test("another face of the same photo asks whose it is, once anything was said of the first", async (t) => {
  const { page } = await visit(t);
  await pick(page, twoFaces());
  await press(page, "Face 2");
  await isPicked(page, "Face 2");
  await press(page, "Face 1");
  await isPicked(page, "Face 1");
  await describeChild(page);
  const first = await canvasPixels(page, "original");

  await press(page, "Face 2");
  await reply(page, "Cancel");
  await isPicked(page, "Face 1");
  assert.ok((await canvasPixels(page, "original")) === first);

  await press(page, "Face 2");
  await reply(page, "Yes, keep what I typed");
  await isPicked(page, "Face 2");
  assert.deepEqual(await description(page), DESCRIBED);
  assert.ok((await canvasPixels(page, "original")) !== first);

  await add(page, [await mirrored("later.png")]);
  await button(page, "Remove photo 2").waitFor();
  await press(page, "Face 1");
  await reply(page, "Start again with another child");
  await isPicked(page, "Face 1");
  assert.deepEqual(await description(page), BLANK);
  await see(page, "Type their age");
  assert.ok((await canvasPixels(page, "original")) === first);
});

test("so does a face that is marked in place of the one that was found", async (t) => {
  const { page } = await visit(t);
  await pick(page, ASTRONAUT);
  await describeChild(page);
  for (const [opener, taps, choice, expected] of [
    ["Mark a different face", MARKS, "Yes, keep what I typed", DESCRIBED],
    ["Change the marks", [], "Start again with another child", BLANK],
  ]) {
    await press(page, opener);
    await tapMarks(page, taps);
    await press(page, "Use this face");
    await reply(page, choice);
    await page.locator("#studio").waitFor();
    assert.deepEqual(await description(page), expected);
  }
});

test("the next person's photos start a new search, and one person's can still be joined", async (t) => {
  const { page } = await withTwoCases(t);
  const results = async () => {
    await press(page, "Search the gallery");
    return JSON.parse(await downloaded(page, "JSON")).candidates;
  };
  const alone = (await search(page, HOPPER, 77)).candidates;
  await search(page, ASTRONAUT, 38);
  await page.getByLabel("If unsure").selectOption("45");
  await results();
  await cases.ruleOut(page, page.locator(".candidate", { hasText: "B-2" }));

  await choose(page, "Choose the next person’s photos", HOPPER);
  await see(page, "grace_hopper.jpg");
  assert.equal(await page.locator("#found-photos li").count(), 1);
  assert.equal(await page.locator("#results").isVisible(), false);
  for (const label of ["Their age", "If unsure"]) assert.equal(await page.getByLabel(label).inputValue(), "");
  await page.getByLabel("Their age").selectOption("77");
  assert.deepEqual(await results(), alone);

  const single = (await search(page, ASTRONAUT, 38)).candidates;
  await choose(page, "Add a photo of this person", await mirrored("again.png"));
  await see(page, "again.png");
  assert.equal(await page.locator("#found-photos li").count(), 2);
  const [joined] = await results();
  assert.equal(joined.case, "A-1");
  assert.notEqual(joined.score, single[0].score);

  await choose(page, "Add a photo of this person", HOPPER);
  await press(page, "Search the gallery");
  await problem(page, "look like one person");
  assert.equal(await page.locator("#results").isVisible(), false);

  await cases.dropPaths(page, HOPPER);
  await page.getByText("again.png").waitFor({ state: "detached" });
  await see(page, "grace_hopper.jpg");
  assert.equal(await page.locator("#found-photos li").count(), 1);
  assert.equal(await page.getByLabel("Their age").inputValue(), "");
});

test("another face of the found person's photo is another person", async (t) => {
  const { page } = await withTwoCases(t);
  await press(page, "Search");
  await page.getByLabel("Their age").selectOption("38");
  await choose(page, "Choose their photos", named("two.png", twoFaces()));
  await press(page, "Face 1");
  await press(page, "Search the gallery");
  await page.locator("#results").waitFor();
  await press(page, "Face 2");
  await page.locator("#results").waitFor({ state: "hidden" });
  assert.equal(await page.getByLabel("Their age").inputValue(), "");
});

test("the form is clean after a case is added, and asks before its text goes with another face", async (t) => {
  const { page } = await cases.openCases(t);
  const form = page.locator("#case-form");
  const filled = () => form.evaluate((own) => [...new FormData(own).values()].filter(Boolean));
  const describe = async () => {
    const fields = { "Case number": "C-3", "Age in the photo": "38", Name: "Ana", Notes: "A scar" };
    for (const [label, value] of Object.entries(fields)) await form.getByLabel(label).fill(value);
    await form.getByLabel("Sex").selectOption("Female");
  };
  await press(page, "Start a new gallery");
  await describe();
  await choose(page, "Choose a photo", ASTRONAUT);
  await press(page, "Add to the gallery");
  await see(page, /Case .C-3. was added/);
  assert.deepEqual([await filled(), await form.locator("canvas").count()], [[], 0]);
  await describe();
  await press(page, "Add to the gallery");
  await problem(page, "Choose a photo first");

  await choose(page, "Choose a photo", HOPPER);
  await see(page, "grace_hopper.jpg");
  assert.equal(await question(page).count(), 0);
  await choose(page, "Choose a photo", named("two.png", twoFaces()));
  await reply(page, "Yes, keep what I typed");
  await press(page, "Face 1");
  assert.deepEqual(await filled(), ["C-3", "38", "Ana", "female", "A scar"]);
  await press(page, "Face 2");
  await reply(page, "Start again with another child");
  await isPicked(page, "Face 2");
  assert.deepEqual(await filled(), []);
});
