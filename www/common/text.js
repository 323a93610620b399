// Every word that the page itself shows comes from the Fluent files of its language.

/** @import { Words } from "./words.js" */
/** @typedef {import("./text-keys.js").TextKey} TextKey */
/** @typedef {Record<string, number | Words>} Values */

import { FluentBundle, FluentResource } from "../vendor/fluent-bundle/index.js";
import { label, say, wording } from "./words.js";

/** @type {Map<string, FluentBundle>} By language. */
const bundles = new Map();

/**
 * @param {string} tag
 * @param {string[]} parts the names of its files, such as `page`
 */
export async function loadText(tag, parts) {
  if (bundles.has(tag)) return;
  // Isolating marks would end up in file names. Users' text is isolated where it is passed in.
  const bundle = new FluentBundle(tag, { useIsolating: false });
  const files = parts.map(async (part) => {
    const response = await fetch(new URL(`../locales/${tag}/${part}.ftl`, import.meta.url));
    if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
    bundle.addResource(new FluentResource(await response.text()));
  });
  await Promise.all(files);
  bundles.set(tag, bundle);
}

/**
 * Fills each element that names a message in `data-text` or `data-label`.
 * @param {ParentNode} parent
 */
export function fillText(parent) {
  for (const node of parent.querySelectorAll("[data-text]")) {
    say(node, phrase(/** @type {TextKey} */ (node.getAttribute("data-text"))));
  }
  for (const node of parent.querySelectorAll("[data-label]")) {
    label(node, phrase(/** @type {TextKey} */ (node.getAttribute("data-label"))));
  }
}

/**
 * @param {string} key
 * @returns {key is TextKey}
 */
export function hasText(key) {
  return !!bundles.get(document.documentElement.lang)?.hasMessage(key);
}

/**
 * A message to show, which follows the page's language.
 * @param {TextKey} key
 * @param {Values} [values]
 * @returns {Words}
 */
export function phrase(key, values) {
  return () => text(key, values);
}

/**
 * A message in the language of the moment, as for a file's name. Throws if it or one of its variables is missing.
 * @param {TextKey} key
 * @param {Values} values
 * @returns {string}
 */
export function text(key, values = {}) {
  const bundle = bundles.get(document.documentElement.lang);
  const pattern = bundle?.getMessage(key)?.value;
  if (!bundle || !pattern) throw new Error(`there is no message ${key}`);
  const given = Object.entries(values).map(([name, it]) => [name, typeof it === "number" ? it : wording(it)]);
  return bundle.formatPattern(pattern, Object.fromEntries(given));
}

/**
 * @param {number} value
 * @returns {Words}
 */
export function numeral(value) {
  return () => value.toLocaleString(document.documentElement.lang);
}
