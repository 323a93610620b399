import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const read = (file) => readFileSync(new URL(`../../www/${file}`, import.meta.url), "utf8");

// tsc checks the keys that scripts use, but cannot see into HTML.
test("every message that the page names exists", () => {
  const messages = JSON.parse(read("locales/en.json"));
  const keys = [...read("index.html").matchAll(/data-text="([^"]+)"/g)].map((match) => match[1]);
  assert.ok(keys.length > 0);
  assert.deepEqual(
    keys.filter((key) => !messages[key]),
    [],
  );
});
