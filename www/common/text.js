// Every word that the page shows comes from locales/.

/** @typedef {keyof typeof import("../locales/en.json") | keyof typeof import("../locales/cases/en.json")} TextKey */

import { adoptLanguage } from "./languages.js";

/** @type {Record<string, string>} */
let messages = {};

/**
 * Loads the page's language, and fills each element that names a message in `data-text` or `data-label`.
 * @param {string[]} folders where in locales/ this page has further messages, such as `cases/`
 */
export async function loadText(...folders) {
  adoptLanguage();
  const files = ["", ...folders].map(async (folder) => {
    const response = await fetch(new URL(`../locales/${folder}${document.documentElement.lang}.json`, import.meta.url));
    return response.json();
  });
  messages = Object.assign({}, ...(await Promise.all(files)));
  for (const node of document.querySelectorAll("[data-text]")) {
    node.textContent = text(/** @type {TextKey} */ (node.getAttribute("data-text")));
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", text(/** @type {TextKey} */ (node.getAttribute("data-label"))));
  }
  document.getElementById("stalled")?.remove();
}

/**
 * @param {string} key
 * @returns {key is TextKey}
 */
export function hasText(key) {
  return key in messages;
}

/**
 * @param {TextKey} key
 * @param {Record<string, number | string>} values what to put in place of each `{name}`
 * @returns {string}
 */
export function text(key, values = {}) {
  return (messages[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => format(values[name] ?? ""));
}

/**
 * @param {number | string} value
 * @returns {string}
 */
export function format(value) {
  return typeof value === "number" ? value.toLocaleString(document.documentElement.lang) : value;
}
