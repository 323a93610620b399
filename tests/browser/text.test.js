// The page's text is whole in every language. tsc checks the messages that scripts name.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { parse, Visitor } from "@fluent/syntax";

const LOCALES = new URL("../../shared/locales/", import.meta.url);
const TAGS = readdirSync(LOCALES, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
const PARTS = readdirSync(new URL("en", LOCALES)).filter((name) => name.endsWith(".ftl") && name !== "crate.ftl");

/** What a translation must keep, and the plural forms of each choice that it makes. */
class Outline extends Visitor {
  kept = new Set();
  choices = [];

  visitVariableReference({ id }) {
    this.kept.add(`$${id.name}`);
  }

  visitTextElement({ value }) {
    for (const figure of value.match(/\d+/g) ?? []) this.kept.add(figure);
  }

  visitSelectExpression(choice) {
    this.choices.push({ on: choice.selector.id.name, forms: choice.variants.map(({ key }) => key.name) });
    this.genericVisit(choice);
  }
}

function outlines(tag, part) {
  const { body } = parse(readFileSync(new URL(`${tag}/${part}`, LOCALES), "utf8"));
  const junk = body.filter(({ type }) => type === "Junk").map(({ content }) => content);
  assert.deepEqual(junk, []);
  const messages = body.filter(({ type }) => type === "Message");
  return messages.map(({ id, value }) => {
    const outline = new Outline();
    outline.visit(value);
    return { id: id.name, kept: [...outline.kept].sort(), choices: outline.choices };
  });
}

for (const [page, parts] of Object.entries({ "index.html": ["page.ftl"], "cases.html": ["page.ftl", "cases.ftl"] })) {
  test(`every message that ${page} names exists, once`, () => {
    const ids = parts.flatMap((part) => outlines("en", part)).map(({ id }) => id);
    assert.equal(new Set(ids).size, ids.length);
    const html = readFileSync(new URL(`../../www/${page}`, import.meta.url), "utf8");
    const named = [...html.matchAll(/data-(?:text|label)="([^"]+)"/g)].map((match) => match[1]);
    assert.ok(named.length > 0);
    assert.deepEqual(
      named.filter((id) => !ids.includes(id)),
      [],
    );
  });
}

for (const tag of TAGS) {
  test(`${tag} has every message, with the same variables and figures, and its own plural forms`, () => {
    const plurals = new Intl.PluralRules(tag);
    // Spanish has a further form for whole millions, which no count here reaches.
    const forms = new Set(["other", ...Array.from({ length: 1000 }, (_, count) => plurals.select(count))]);
    for (const part of PARTS) {
      const [english, own] = [outlines("en", part), outlines(tag, part)];
      const kept = (messages) => Object.fromEntries(messages.map((message) => [message.id, message.kept]));
      assert.deepEqual(kept(own), kept(english));
      for (const { id, choices } of own) {
        for (const choice of choices) assert.deepEqual(new Set(choice.forms.filter(Boolean)), forms, id);
        const counts = forms.size > 1 ? english.find((message) => message.id === id).choices : [];
        for (const { on } of counts)
          assert.ok(
            choices.some((choice) => choice.on === on),
            `${id}: $${on}`,
          );
      }
    }
  });
}
