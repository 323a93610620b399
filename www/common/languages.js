// The language lives in the address, as in `?lang=es`, since the page stores nothing about its visitor.

import { LANGUAGES } from "./language-list.js";

/** Takes the language that the address asks for, or else the browser's, and offers the others. */
export function adoptLanguage() {
  const asked = new URLSearchParams(location.search).get("lang");
  const [chosen] = [asked ?? "", ...navigator.languages].flatMap((wish) =>
    LANGUAGES.filter(({ tag }) => `${wish}-`.replace("_", "-").toLowerCase().startsWith(`${tag.toLowerCase()}-`)),
  );
  const lang = chosen?.tag ?? "en";
  Object.assign(document.documentElement, { lang, dir: chosen?.direction ?? "ltr" });

  const links = LANGUAGES.map(({ tag, name }) => {
    const link = Object.assign(document.createElement("a"), { lang: tag, textContent: name });
    link.href = inLanguage(location.href, tag);
    if (tag === lang) link.setAttribute("aria-current", "true");
    return link;
  });
  document.getElementById("languages")?.replaceChildren(...links);
  for (const link of document.querySelectorAll("a[data-keeps-language]")) {
    if (asked && link instanceof HTMLAnchorElement) link.href = inLanguage(link.href, lang);
  }
  for (const note of document.querySelectorAll(".translated")) note.toggleAttribute("hidden", lang === "en");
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
