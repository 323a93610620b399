// Words that stay in the page are kept with their node, so that all can be said again in another language.

/**
 * @typedef {string | Map<string, string> | (() => string)} Words a user's text, which no language changes; the engine's,
 *   by language; or the page's own, as `phrase` gives them
 */

/** @type {WeakMap<Node, Words>} Of a text node, or of an element's label. */
const kept = new WeakMap();

/**
 * @param {Words} words
 * @returns {string} in the page's language now
 */
export function wording(words) {
  if (words instanceof Map) return words.get(document.documentElement.lang) ?? "";
  return typeof words === "string" ? words : words();
}

/**
 * @param {(Words | undefined)[]} parts those that say nothing are left out
 * @param {string} separator
 * @returns {Words}
 */
export function joined(parts, separator = " ") {
  const said = (/** @type {Words} */ part = "") => wording(part);
  return () => parts.map(said).filter(Boolean).join(separator);
}

/**
 * @param {Words[]} all
 * @returns {Words[]} each once
 */
export function distinct(all) {
  return [...new Map(all.map((words) => [wording(words), words])).values()];
}

/**
 * @param {Words} words
 * @returns {Text}
 */
export function textNode(words) {
  const node = new Text(wording(words));
  kept.set(node, words);
  return node;
}

/**
 * Leaves the same words alone, so that a screen reader does not repeat them.
 * @param {Element} region
 * @param {Words} words
 */
export function say(region, words) {
  const now = wording(words);
  if (region.textContent !== now) region.textContent = now;
  if (region.firstChild) kept.set(region.firstChild, words);
}

/**
 * @param {Element} region
 * @returns {Words} what `say` last put there
 */
export function saidIn(region) {
  return kept.get(region.firstChild ?? region) ?? region.textContent;
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Words} words its name, for a screen reader
 * @returns {T}
 */
export function label(node, words) {
  node.setAttribute("aria-label", wording(words));
  kept.set(node, words);
  return node;
}

export function sayAllAgain() {
  const walker = document.createTreeWalker(document);
  for (let node; (node = walker.nextNode());) {
    const words = kept.get(node);
    if (words === undefined) continue;
    if (node instanceof Element) label(node, words);
    else node.nodeValue = wording(words);
  }
}
