// The candidates of a search, kept in step with the gallery.

/** @import { Candidate, Ranking } from "../worker/bindings.js" */
/** @import { ExportKind, Person } from "../worker/people.js" */
import { element, make } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { ask, enqueue, step } from "../common/session.js";
import { phrase } from "../common/text.js";
import { isolated } from "../common/values.js";
import { joined, say } from "../common/words.js";
import { ageText, candidateWords, figure, onExport, saveResults } from "./candidates.js";
import { editCase } from "./editor.js";
import { announce, events } from "./events.js";
import { record } from "./journal.js";
import { portrait, quietButton } from "./parts.js";
import { reviewCase } from "./review.js";
import { updateGallery } from "./updating.js";

const results = element("results", HTMLElement);
const list = element("candidates", HTMLElement);

/** @type {{ person: Person, top: number } | undefined} */
let question;
/** Lasts while the question and the gallery stay as they are. */
const current = new Latest();
/** Lasts until the form or its photos change. */
export const asked = new Latest();

export function setUpResults() {
  events.addEventListener("changed", () => {
    const signal = current.renew();
    if (question) enqueue(() => rank(signal), { signal });
  });
  onExport(element("exports", HTMLElement), save);
  element("keep-person", HTMLElement).addEventListener("click", keep);
}

export function clearResults() {
  question = undefined;
  asked.renew();
  current.renew();
  results.hidden = true;
  list.replaceChildren();
}

/**
 * @param {Person} person
 * @param {number} top
 */
export async function showResults(person, top) {
  question = { person, top };
  await rank(current.renew());
  element("summary", HTMLElement).focus({ preventScroll: true });
  results.scrollIntoView();
}

/** @param {AbortSignal} signal */
async function rank(signal) {
  if (!question) return;
  const { person, top } = question;
  await updateGallery(signal);
  const ranking = await ask("search", person, top).catch((failure) => {
    clearResults();
    throw failure;
  });
  signal.throwIfAborted();
  say(element("verdict", HTMLElement), ranking.verdict);
  say(element("search-quality", HTMLElement), joined(ranking.advice));
  say(
    element("results-person", HTMLElement),
    phrase(ranking.keptAs ? "results-kept" : "results-person", {
      person: isolated(ranking.keptAs ?? ranking.person),
    }),
  );
  element("keep-person", HTMLElement).hidden = !!ranking.keptAs;
  say(
    element("searched", HTMLElement),
    phrase("results-searched", {
      searched: ranking.searched,
      closed: ranking.closed,
    }),
  );
  const focused = [...list.querySelectorAll("button")].findIndex((button) => button === document.activeElement);
  const cards = ranking.candidates.map((candidate) => card(candidate, ranking, person));
  list.replaceChildren(...cards.map(({ item }) => item));
  list.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  results.hidden = false;
  if (!ranking.draws) return;
  fillEstimates(
    cards.map(({ estimate }) => estimate),
    signal,
  );
}

/**
 * One at a time, so that the list shows at once and the user's own steps never wait long.
 * @param {HTMLElement[]} places
 * @param {AbortSignal} signal
 */
async function fillEstimates(places, signal) {
  for (const [index, place] of places.entries()) {
    const fill = async () => {
      const aged = await ask("agedCandidate", index);
      const picture = aged
        ? portrait(aged.jpeg)
        : make("p", { className: "portrait hint" }, phrase("candidate-unclear"));
      place.replaceWith(figure(picture, phrase("estimate-caption"), aged ? ageText(aged.age) : ""));
    };
    await enqueue(fill, { signal });
  }
}

/**
 * @param {Candidate} candidate
 * @param {Ranking} ranking
 * @param {Person} person
 * @returns {{ item: HTMLElement, estimate: HTMLElement }}
 */
function card(candidate, { ages: [from, to], jpeg, draws }, person) {
  const waiting = make("p", { className: "portrait hint" }, phrase("estimate-working"));
  const estimate = figure(waiting, phrase("estimate-caption"), "");
  const pictures = make(
    "div",
    { className: "trio" },
    figure(portrait(candidate.jpeg), phrase("candidate-old"), ageText(candidate.photoAge)),
    ...(draws ? [estimate] : []),
    figure(
      portrait(jpeg),
      phrase("candidate-found"),
      from === to ? ageText(from) : phrase("candidate-ages", { from: Math.floor(from), to: Math.floor(to) }),
    ),
  );
  const buttons = [
    make("button", { type: "button", onclick: () => reviewCase(candidate, person) }, phrase("candidate-review")),
    quietButton("candidate-open", () => editCase(candidate.case)),
  ];
  const words = make(
    "div",
    { className: "stack" },
    ...candidateWords(candidate, "h3"),
    make("div", { className: "buttons" }, ...buttons),
  );
  const item = make("li", { className: "card candidate" }, words, pictures);
  item.classList.toggle("lead", candidate.lead);
  item.classList.toggle("ruled-out", candidate.ruledOut);
  return { item, estimate };
}

function keep() {
  const person = question?.person;
  step(undefined, async () => {
    if (!person) return;
    await record("keepPerson", person);
    announce("edited", "changed");
  });
}

/** @param {ExportKind} kind */
function save(kind) {
  const { signal } = current;
  step("results-exporting", async () => {
    // Work ahead of this may have changed the gallery, or the worker may be a new one.
    if (signal.aborted) await rank(current.renew());
    if (question) await saveResults(undefined, kind);
  });
}
