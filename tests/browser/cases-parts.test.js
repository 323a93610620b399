// The parts of the caseworkers' page that need no browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { findPhotos } from "../../www/cases/photo-paths.js";

const read = (file) => readFileSync(new URL(`../../www/${file}`, import.meta.url), "utf8");
const find = (wanted, paths, sheet) => findPhotos(wanted, new Map(paths.map((path) => [path, path])), sheet);

test("every message that the caseworkers' page names exists", () => {
  const messages = { ...JSON.parse(read("locales/en.json")), ...JSON.parse(read("locales/cases/en.json")) };
  const keys = [...read("cases.html").matchAll(/data-text="([^"]+)"/g)].map((match) => match[1]);
  assert.ok(keys.length > 0);
  assert.deepEqual(
    keys.filter((key) => !messages[key]),
    [],
  );
});

test("a photo is found by its path, or else by a name that only one file has", () => {
  for (const [wanted, paths, sheet, expected] of [
    [["1.jpg", "old/1.jpg"], ["top/old/1.jpg", "top/1.jpg"], "top/s.csv", ["top/1.jpg", "top/old/1.jpg"]],
    [["../p/1.jpg"], ["top/p/1.jpg", "top/q/1.jpg"], "top/sheets/s.csv", ["top/p/1.jpg"]],
    [["C:/scans/É.JPG"], ["e\u0301.jpg"], "s.csv", ["e\u0301.jpg"]],
    [["a/1.jpg", "./A/1.jpg"], ["1.jpg"], "s.csv", ["1.jpg", "1.jpg"]],
    [["a/1.jpg"], ["x/a/1.jpg", "x/b/1.jpg"], "s.csv", ["x/a/1.jpg"]],
    [["1.jpg", "2.jpg"], ["a/1.jpg", "b/1.jpg"], "s.csv", ["ambiguous", "missing"]],
    [["a/1.jpg", "b/1.jpg"], ["1.jpg"], "s.csv", ["ambiguous", "ambiguous"]],
    [["a/1.jpg", "b/1.jpg"], ["a/1.jpg"], "s.csv", ["a/1.jpg", "ambiguous"]],
  ]) {
    assert.deepEqual(find(wanted, paths, sheet), expected);
  }
});

test("whichever of a folder's photos are left out, no row gets another row's photo", () => {
  const wanted = ["1.jpg", "a/1.jpg", "b/1.jpg", "a/b/1.jpg", "b/a/1.jpg", "a/2.jpg", "2.jpg"];
  for (let subset = 0; subset < 2 ** wanted.length; subset++) {
    const present = (index) => (subset >> index) & 1;
    const found = find(
      wanted,
      wanted.filter((_, index) => present(index)).map((path) => `top/${path}`),
      "top/s.csv",
    );
    for (const [index, path] of wanted.entries()) {
      if (present(index)) assert.equal(found[index], `top/${path}`);
      else assert.match(found[index], /^(missing|ambiguous)$/);
    }
  }
});
