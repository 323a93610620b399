// The language lives in the address, as in `?lang=es`, since the page stores nothing about its visitor.

import { element, make } from "./dom.js";
import { Failure } from "./failure.js";
import { LANGUAGES } from "./language-list.js";
import { Latest } from "./latest.js";
import { showProblem } from "./status.js";
import { fillText, loadText } from "./text.js";
import { sayAllAgain } from "./words.js";

const offered = element("languages", HTMLElement);
const problem = element("language-problem", HTMLElement);
const choosing = new Latest();

/**
 * Fills the page in the language that the address asks for, or else the browser's, and offers the others.
 * @param {string[]} parts the files of text that this page needs, such as `page`
 */
export async function setUpLanguages(...parts) {
  const [wished] = [askedLanguage() ?? "", ...navigator.languages].flatMap((wish) =>
    LANGUAGES.filter(({ tag }) => `${wish}-`.replace("_", "-").toLowerCase().startsWith(`${tag.toLowerCase()}-`)),
  );
  const first = wished?.tag ?? "en";
  await loadText(first, parts);
  for (const { tag, name } of LANGUAGES) {
    const link = make("a", { lang: tag, href: inLanguage(location.href, tag) }, name);
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      change(tag, parts);
    });
    offered.append(link);
    // Now, as the connection may be gone when it is wanted, and not every browser keeps an offline copy.
    loadText(tag, parts).catch(() => {});
  }
  adopt(first);
  fillText(document);
  document.getElementById("stalled")?.remove();
}

/**
 * In place, since loading the page again would lose all that is open.
 * @param {string} tag
 * @param {string[]} parts
 */
async function change(tag, parts) {
  const signal = choosing.renew();
  try {
    await loadText(tag, parts);
  } catch {
    return showProblem(new Failure("download-failed"), problem);
  }
  problem.hidden = true;
  if (signal.aborted) return;
  history.replaceState(null, "", inLanguage(location.href, tag));
  moveLists(document.documentElement.lang, tag);
  adopt(tag);
  sayAllAgain();
}

/** @param {string} lang */
function adopt(lang) {
  Object.assign(document.documentElement, { lang, dir: LANGUAGES.find(({ tag }) => tag === lang)?.direction });
  for (const link of offered.querySelectorAll("a")) link.ariaCurrent = link.lang === lang ? "true" : null;
  for (const link of document.querySelectorAll("a[data-keeps-language]")) {
    if (askedLanguage() && link instanceof HTMLAnchorElement) link.href = inLanguage(link.href, lang);
  }
  for (const note of document.querySelectorAll(".translated")) note.toggleAttribute("hidden", lang === "en");
}

/**
 * A list of languages, as for a poster, follows the page unless the user has set it to another.
 * @param {string} from
 * @param {string} to
 */
function moveLists(from, to) {
  for (const list of document.querySelectorAll("select")) {
    if (!list.querySelector("option[lang]")) continue;
    const before = list.value;
    for (const option of list.options) option.defaultSelected = option.value === to;
    list.value = before === from ? to : before;
    if (list.value !== before) list.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** @returns {string | null} */
function askedLanguage() {
  return new URLSearchParams(location.search).get("lang");
}

/**
 * @param {string} address
 * @param {string} tag
 * @returns {string}
 */
function inLanguage(address, tag) {
  const url = new URL(address);
  url.searchParams.set("lang", tag);
  url.hash = "";
  return url.href;
}
