// The page and the command agree, and read each other's galleries.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { visit } from "./support/browser.js";
import { command, folderWith, importFolder, openGallery, press, saveGallery, search } from "./support/cases.js";
import { portrait } from "./support/settings.js";

/** In standard deviations of strangers. Each front has its own arithmetic, so scores this close may swap places. */
const TOLERANCE = 0.05;

function assertSameRanking(actual, expected) {
  assert.equal(actual.searched, expected.searched);
  assert.equal(actual.candidates.length, expected.candidates.length);
  const last = expected.candidates.at(-1);
  for (const [place, candidate] of actual.candidates.entries()) {
    const same = expected.candidates.find((other) => other.case === candidate.case) ?? last;
    for (const { score } of [same, expected.candidates[place]]) {
      assert.ok(
        Math.abs(candidate.score - score) < TOLERANCE,
        `${candidate.case}: ${candidate.score} against ${score}`,
      );
    }
  }
}

/** `photos` and `probes` are lists of `{ file, age }`. */
async function compareFronts(t, photos, probes) {
  const rows = photos.map(({ file, age }, index) => `case-${index},${path.basename(file)},${age}`);
  const files = Object.fromEntries(photos.map(({ file }) => [path.basename(file), readFileSync(file)]));
  const folder = folderWith(t, { ...files, "cases.csv": ["case,photo,age", ...rows].join("\n") });
  const [byCommand, byPage] = ["command", "page"].map((name) => path.join(folderWith(t, {}), `${name}.stillyou`));
  const searchNatively = (gallery, { file, age }) =>
    JSON.parse(command("search", gallery, file, "--age", age, "--top", 10, "--json"));
  command("gallery", "add", byCommand, path.join(folder, "cases.csv"));
  const expected = probes.map((probe) => searchNatively(byCommand, probe));
  assert.ok(expected[0].searched > 0.9 * photos.length);

  const { page } = await visit(t, { query: "cases.html" });
  page.setDefaultTimeout(300_000);
  await importFolder(page, folder);
  for (const [index, { file, age }] of probes.entries())
    assertSameRanking(await search(page, file, age), expected[index]);

  writeFileSync(byPage, await saveGallery(page));
  assertSameRanking(searchNatively(byPage, probes[0]), expected[0]);
  await press(page, "Close gallery");
  await openGallery(page, readFileSync(byCommand));
  assertSameRanking(await search(page, probes[0].file, probes[0].age), expected[0]);
}

test("the page and the command rank the public portraits alike", async (t) => {
  const photos = [
    { file: portrait("astronaut.png"), age: 38 },
    { file: portrait("grace_hopper.jpg"), age: 77 },
  ];
  await compareFronts(
    t,
    photos,
    photos.map(({ file, age }) => ({ file, age: age + 5 })),
  );
});

const skip = !process.env.STILLYOU_DATA && "STILLYOU_RESEARCH is not set";

test("the page and the command rank FG-NET's youngest photos alike", { skip }, async (t) => {
  const folder = path.join(process.env.STILLYOU_DATA, "fgnet/images");
  const people = new Map();
  for (const name of readdirSync(folder).sort()) {
    const [, person, age] = /^(\d+)A(\d+)/i.exec(name);
    people.set(person, [...(people.get(person) ?? []), { file: path.join(folder, name), age: Number(age) }]);
  }
  const lives = [...people.values()];
  const probes = lives.filter((_, index) => index % 20 === 0).map((life) => life.at(-1));
  await compareFronts(
    t,
    lives.map((life) => life[0]),
    probes,
  );
});
