// The candidates of a search, kept in step with the gallery.

/** @import { Candidate, ExportKind, Question, Ranking } from "./types.js" */
import { download, element } from "../common/dom.js";
import { text } from "../common/text.js";
import { editCase } from "./editor.js";
import { caseTitle, make, portrait, quietButton } from "./parts.js";
import { announce, ask, enqueue, events, record, step } from "./session.js";
import { today } from "../common/today.js";
import { roughly } from "./values.js";

const results = element("results", HTMLElement);
const list = element("candidates", HTMLElement);

/** @type {Question | undefined} */
let question;
/** Counts the rankings, so that a picture made for an earlier one is never shown. */
let turn = 0;

export function setUpResults() {
  events.addEventListener("reset", clearResults);
  events.addEventListener("changed", () => {
    turn++;
    if (question) enqueue(rank);
  });
  for (const button of element("exports", HTMLElement).querySelectorAll("button")) {
    button.addEventListener("click", () => save(/** @type {ExportKind} */ (button.value)));
  }
}

export function clearResults() {
  question = undefined;
  turn++;
  results.hidden = true;
  list.replaceChildren();
}

/** @param {Question} asked */
export async function showResults(asked) {
  question = asked;
  await rank();
  element("summary", HTMLElement).focus({ preventScroll: true });
  results.scrollIntoView();
}

async function rank() {
  const asked = question;
  if (!asked) return;
  const ranking = await ask("search", asked).catch((failure) => {
    clearResults();
    throw failure;
  });
  if (asked !== question) return;
  element("verdict", HTMLElement).textContent = ranking.verdict;
  element("searched", HTMLElement).textContent = text("results.searched", {
    searched: ranking.searched,
    closed: ranking.closed,
  });
  const focused = [...list.querySelectorAll("button")].findIndex((button) => button === document.activeElement);
  const cards = ranking.candidates.map((candidate) => card(candidate, ranking));
  list.replaceChildren(...cards.map(({ item }) => item));
  list.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  results.hidden = false;
  fillEstimates(cards.map(({ estimate }) => estimate));
}

/**
 * One at a time, so that the list shows at once and the user's own steps never wait long.
 * @param {HTMLElement[]} places
 */
async function fillEstimates(places) {
  const mine = ++turn;
  for (const [index, place] of places.entries()) {
    await enqueue(async () => {
      if (mine !== turn) return;
      const { age, jpeg } = await ask("agedCandidate", index);
      place.replaceWith(figure(portrait(jpeg), text("estimate.caption"), ageText(age)));
    });
  }
}

/**
 * @param {Candidate} candidate
 * @param {Ranking} ranking
 * @returns {{ item: HTMLElement, estimate: HTMLElement }}
 */
function card(candidate, { ages: [from, to], jpeg, person }) {
  const waiting = make("p", { className: "portrait hint" }, text("estimate.working"));
  const estimate = figure(waiting, text("estimate.caption"), "");
  const pictures = make(
    "div",
    { className: "trio" },
    figure(portrait(candidate.jpeg), text("candidate.old"), ageText(candidate.photoAge)),
    estimate,
    figure(portrait(jpeg), text("candidate.found"), from === to ? ageText(from) : text("candidate.ages", { from, to })),
  );
  const marks = candidate.marks.map((mark) => make("p", { className: "notice" }, mark));
  const heading = make("h3", {}, caseTitle(candidate));
  // A lead's first mark says that it is one.
  if (candidate.lead) heading.append(" ", make("span", { className: "badge" }, marks.shift()?.textContent ?? ""));
  const toggle = quietButton(candidate.ruledOut ? "candidate.restore" : "candidate.rule-out", () =>
    step(undefined, async () => {
      await record("ruleOut", candidate.case, person, !candidate.ruledOut);
      announce("edited", "changed");
    }),
  );
  const words = make(
    "div",
    { className: "stack" },
    heading,
    make("p", {}, candidate.strength),
    ...marks,
    make(
      "div",
      { className: "buttons" },
      quietButton("candidate.open", () => editCase(candidate.case)),
      toggle,
    ),
  );
  const item = make("li", { className: "card candidate" }, words, pictures);
  item.classList.toggle("lead", candidate.lead);
  item.classList.toggle("ruled-out", candidate.ruledOut);
  return { item, estimate };
}

/**
 * @param {HTMLElement} picture
 * @param {string} caption
 * @param {string} age
 * @returns {HTMLElement}
 */
function figure(picture, caption, age) {
  return make("figure", {}, picture, make("figcaption", {}, caption, " ", make("strong", {}, age)));
}

/**
 * @param {number} age
 * @returns {string}
 */
function ageText(age) {
  return text("age.value", { age: roughly(age) });
}

/** @param {ExportKind} kind */
function save(kind) {
  step("results.exporting", async () => {
    if (question) download(await ask("exportResults", kind), `${text("results.file", { date: today() })}.${kind}`);
  });
}
