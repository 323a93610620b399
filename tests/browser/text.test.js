import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const read = (file) => readFileSync(new URL(`../../www/${file}`, import.meta.url), "utf8");

// tsc checks the keys that scripts use, but cannot see into HTML.
test("every message that the page names exists", () => {
  const messages = JSON.parse(read("locales/en.json"));
  const keys = [...read("index.html").matchAll(/data-(?:text|label)="([^"]+)"/g)].map((match) => match[1]);
  assert.ok(keys.length > 0);
  assert.deepEqual(
    keys.filter((key) => !messages[key]),
    [],
  );
});

for (const language of ["es", "hi", "ar"]) {
  test(`${language} has every message, with the same blanks and figures`, () => {
    const [english, other] = ["en", language].map((tag) => JSON.parse(read(`locales/${tag}.json`)));
    const outline = (messages) =>
      Object.entries(messages).map(([key, words]) => [key, (words.match(/\{\w+\}|\d+/g) ?? []).sort()]);
    assert.deepEqual(outline(other), outline(english));
  });
}
