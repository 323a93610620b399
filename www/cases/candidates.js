// What the lists of search results share.

/** @import { Words } from "../common/words.js" */
/** @import { Candidate } from "../worker/bindings.js" */
/** @import { ExportKind, ListName } from "../worker/people.js" */
import { download, make } from "../common/dom.js";
import { ask } from "../common/session.js";
import { phrase, text } from "../common/text.js";
import { today } from "../common/today.js";
import { roughly } from "../common/values.js";
import { joined } from "../common/words.js";
import { galleryName } from "./desk.js";
import { caseTitle } from "./parts.js";

/**
 * @param {Candidate} candidate
 * @param {"h3" | "h4"} level
 * @returns {HTMLElement[]}
 */
export function candidateWords(candidate, level) {
  const [heading, marks] = [make(level, {}, caseTitle(candidate)), [...candidate.marks]];
  // A lead's first mark says that it is one.
  if (candidate.lead) heading.append(" ", make("span", { className: "badge" }, marks.shift() ?? ""));
  return [
    heading,
    make("p", {}, candidate.strength),
    make("p", { className: "hint" }, joined(candidate.evidence)),
    ...marks.map((mark) => make("p", { className: "notice" }, mark)),
    ...candidate.decisions.map((decision) => make("p", { className: "hint decision" }, decision)),
  ];
}

/**
 * @param {HTMLElement} picture
 * @param {Words} caption
 * @param {Words} age
 * @returns {HTMLElement}
 */
export function figure(picture, caption, age) {
  return make("figure", {}, picture, make("figcaption", {}, caption, " ", make("strong", {}, age)));
}

/**
 * @param {number} age
 * @returns {Words}
 */
export function ageText(age) {
  return phrase("age-value", { age: roughly(age) });
}

/**
 * @param {HTMLElement} buttons each has a kind as its value
 * @param {(kind: ExportKind) => void} listener
 */
export function onExport(buttons, listener) {
  for (const button of buttons.querySelectorAll("button")) {
    button.addEventListener("click", () => listener(/** @type {ExportKind} */ (button.value)));
  }
}

/**
 * Only for work in the queue.
 * @param {ListName | undefined} list
 * @param {ExportKind} kind
 */
export async function saveResults(list, kind) {
  const ending = list && kind === "json" ? "jsonl" : kind;
  download(
    await ask("exportResults", list, kind, galleryName()),
    `${text("results-file", { date: today() })}.${ending}`,
  );
}
