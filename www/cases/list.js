// The list of cases. Only one page of it ever leaves the worker.

/** @import { Filter, Listed } from "../worker/bindings.js" */
import { element, make } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { ask, enqueue } from "../common/session.js";
import { phrase } from "../common/text.js";
import { joined, say } from "../common/words.js";
import { choose, chosenCases, tickBox } from "./choice.js";
import { editCase } from "./editor.js";
import { events } from "./events.js";
import { caseTitle, portrait } from "./parts.js";

const PAGE = 24;

const filter = element("filter", HTMLInputElement);
const group = element("group", HTMLSelectElement);
const list = element("cases", HTMLElement);
const previous = element("previous", HTMLButtonElement);
const next = element("next", HTMLButtonElement);
const listing = new Latest();

let start = 0;

export function setUpList() {
  filter.addEventListener("input", () => turnTo(0));
  previous.addEventListener("click", () => turnTo(Math.max(0, start - PAGE)));
  next.addEventListener("click", () => turnTo(start + PAGE));
  group.addEventListener("change", () => turnTo(0));
  events.addEventListener("changed", refresh);
  events.addEventListener("changed", () => enqueue(forgetGone));
  element("choose-all", HTMLElement).addEventListener("click", () =>
    enqueue(async () => choose(await ask("caseNumbers", wanted()))),
  );
  element("choose-none", HTMLElement).addEventListener("click", () => {
    choose([]);
    element("choose-all", HTMLElement).focus();
  });
  choose([]);
}

/** @returns {Filter} */
function wanted() {
  return { words: filter.value, group: /** @type {Filter["group"]} */ (group.value) };
}

/** A case that was removed or renumbered is no longer chosen, since another may get its number. */
async function forgetGone() {
  if (chosenCases().length === 0) return;
  const all = new Set(await ask("caseNumbers", { words: "", group: "all" }));
  choose(chosenCases().filter((number) => all.has(number)));
}

/** @param {number} place */
function turnTo(place) {
  start = place;
  refresh();
}

function refresh() {
  const signal = listing.renew();
  enqueue(() => showPage(signal), { signal });
}

/** @param {AbortSignal} signal */
async function showPage(signal) {
  const { total, fitting, first, cases } = await ask("listCases", wanted(), start, PAGE);
  signal.throwIfAborted();
  start = first;
  list.replaceChildren(...cases.map(item));
  previous.disabled = first === 0;
  next.disabled = first + cases.length >= fitting;
  say(element("gallery-count", HTMLElement), phrase("gallery-count", { count: total }));
  say(
    element("shown", HTMLElement),
    fitting > 0
      ? phrase("list-shown", { first: first + 1, last: first + cases.length, count: fitting })
      : phrase(total > 0 ? "list-none" : "list-empty"),
  );
}

/**
 * @param {Listed} listed
 * @returns {HTMLElement}
 */
function item(listed) {
  const photos = listed.jpeg ? phrase("list-photos", { count: listed.photos }) : phrase("list-no-photo");
  const age = listed.ageToday === undefined ? "" : phrase("list-age-today", { age: listed.ageToday });
  const facts = make("span", { className: "hint" }, joined([photos, age, listed.due ? phrase("list-due") : ""]));
  const words = make("span", { className: "words" }, caseTitle(listed), facts);
  if (listed.found) words.append(make("span", { className: "badge" }, phrase("list-found")));
  if (listed.barred) words.append(make("span", { className: "badge barred" }, phrase("list-barred")));
  const picture = listed.jpeg ? portrait(listed.jpeg) : make("span", { className: "portrait" });
  const onclick = () => editCase(listed.case);
  return make("li", {}, tickBox(listed.case), make("button", { type: "button", onclick }, picture, words));
}
