// Every word that the page itself shows comes from the Fluent files of its language.

/** @typedef {import("./text-keys.js").TextKey} TextKey */

import { FluentBundle, FluentResource } from "../vendor/fluent-bundle/index.js";
import { adoptLanguage } from "./languages.js";

/** @type {FluentBundle} */
let bundle;

/**
 * Loads the page's language, and fills the page with it.
 * @param {string[]} parts the files that this page needs besides page.ftl, such as `cases`
 */
export async function loadText(...parts) {
  adoptLanguage();
  const { lang } = document.documentElement;
  // Isolating marks would end up in file names. Users' text is isolated where it is passed in.
  bundle = new FluentBundle(lang, { useIsolating: false });
  const files = ["page", ...parts].map(async (part) => {
    const response = await fetch(new URL(`../locales/${lang}/${part}.ftl`, import.meta.url));
    if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
    bundle.addResource(new FluentResource(await response.text()));
  });
  await Promise.all(files);
  fillText(document);
  document.getElementById("stalled")?.remove();
}

/**
 * Fills each element that names a message in `data-text` or `data-label`.
 * @param {ParentNode} parent
 */
export function fillText(parent) {
  for (const node of parent.querySelectorAll("[data-text]")) {
    node.textContent = text(/** @type {TextKey} */ (node.getAttribute("data-text")));
  }
  for (const node of parent.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", text(/** @type {TextKey} */ (node.getAttribute("data-label"))));
  }
}

/**
 * @param {string} key
 * @returns {key is TextKey}
 */
export function hasText(key) {
  return bundle.hasMessage(key);
}

/**
 * Throws if the message or one of its variables is missing.
 * @param {TextKey} key
 * @param {Record<string, number | string>} [values]
 * @returns {string}
 */
export function text(key, values) {
  const pattern = bundle.getMessage(key)?.value;
  if (!pattern) throw new Error(`there is no message ${key}`);
  return bundle.formatPattern(pattern, values);
}

/**
 * @param {number} value
 * @returns {string}
 */
export function format(value) {
  return value.toLocaleString(document.documentElement.lang);
}
