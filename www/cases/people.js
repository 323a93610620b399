// Checks many found people at once, and tells of new leads for those that the gallery keeps.

/** @import { Words } from "../common/words.js" */
/** @import { PlacedFile } from "./dropping.js" */
/** @import { Person } from "../worker/people.js" */
import { element, make } from "../common/dom.js";
import { Failure } from "../common/failure.js";
import { ask, enqueue, isReady, refusal, step } from "../common/session.js";
import { wordsFor } from "../common/status.js";
import { phrase } from "../common/text.js";
import { isolated } from "../common/values.js";
import { distinct, saidIn, say } from "../common/words.js";
import { chosenAges, offerAges } from "./age-range.js";
import { announce, events } from "./events.js";
import { SHEET } from "./import.js";
import { record } from "./journal.js";
import { onFiles, showNotes } from "./parts.js";
import { PeopleList } from "./people-list.js";
import { showView } from "./views.js";

const ageLists = [element("people-from", HTMLSelectElement), element("people-to", HTMLSelectElement)];
const runButton = element("check-people", HTMLButtonElement);
const problems = element("people-problems", HTMLElement);

/** @type {Map<string, File>} By path. */
let files = new Map();
/** @type {Person[]} */
let checked = [];
/** @type {PeopleList} */
let checkedList;
let stopWanted = false;

export function setUpPeople() {
  checkedList = new PeopleList("checked", () => checked);
  new PeopleList("kept", () => undefined);
  offerAges(...ageLists);
  const placed = (/** @type {File[]} */ picked) =>
    choosePeople(picked.map((file) => [file.webkitRelativePath || file.name, file]));
  onFiles("pick-people-folder", "people-folder", placed);
  onFiles("pick-people-files", "people-files", placed);
  runButton.addEventListener("click", run);
  element("stop-people", HTMLElement).addEventListener("click", () => (stopWanted = true));
  element("keep-people", HTMLElement).addEventListener("click", keepAll);
  element("see-leads", HTMLElement).addEventListener("click", seeLeads);
  events.addEventListener("changed", () => enqueue(showNewLeads));
}

/** @param {PlacedFile[]} chosen take the place of those before, which were of other people */
export function choosePeople(chosen) {
  const visible = chosen.filter(([, file]) => !/^(\.|~\$)/.test(file.name));
  const folder = visible[0]?.[0].match(/^[^/]+\//)?.[0] ?? "";
  const start = visible.every(([path]) => path.startsWith(folder)) ? folder.length : 0;
  files = new Map(visible.map(([path, file]) => [path.slice(start), file]));
  runButton.hidden = false;
  say(element("people-chosen", HTMLElement), phrase("people-chosen", { count: files.size }));
}

async function run() {
  const [chosen, guess] = [files, chosenAges(...ageLists)];
  [runButton.disabled, stopWanted] = [true, false];
  await step(undefined, async () => {
    checked = [];
    element("checked", HTMLElement).hidden = true;
    problems.replaceChildren();
    await check(chosen, guess).finally(() => {
      element("checking", HTMLElement).hidden = true;
      checkedList.outdate(0);
    });
  });
  runButton.disabled = false;
}

/**
 * @param {Map<string, File>} chosen
 * @param {[number, number] | undefined} guess for those who have no age
 */
async function check(chosen, guess) {
  const sheets = [...chosen].filter(([path]) => SHEET.test(path) && !/\.txt$/i.test(path));
  if (sheets.length > 1) throw refusal("people-several-sheets");
  const sheet = sheets[0] && { path: sheets[0][0], file: sheets[0][1] };
  const { people, assumed, refused, unfound } = await ask("listPeople", sheet, [...chosen.keys()]);
  const ageless = guess ? 0 : people.filter((person) => !person.ages).length;
  showNotes("people-assumed", [...assumed, ...(ageless ? [phrase("people-ageless", { count: ageless })] : [])]);
  for (const [line, cause] of refused) listProblem(phrase("people-row", { line }), cause);
  for (const [name, photo] of unfound) listProblem(name, phrase("import-missing-photo", { photo: isolated(photo) }));

  for (const [done, { name, ages, sex, photos }] of people.entries()) {
    if (stopWanted) return listProblem(name, phrase("people-stopped", { count: people.length - done }));
    showProgress(done, people.length);
    const faces = photos.map(({ path, face }) => ({
      file: /** @type {File} */ (chosen.get(path)),
      face: face ?? undefined,
    }));
    try {
      const { person, unread } = await ask("describePerson", faces, { name, ages: ages ?? guess, sex });
      if (person) checked.push(person);
      for (const { file, code, words } of unread) listProblem(file, wordsFor(new Failure(code, words)));
    } catch (thrown) {
      const failure = Failure.from(thrown);
      listProblem(name, failure.fatal ? phrase("people-stopped", { count: people.length - done }) : wordsFor(failure));
      if (failure.fatal) throw failure;
    }
  }
}

/**
 * @param {number} done
 * @param {number} total
 */
function showProgress(done, total) {
  element("checking", HTMLElement).hidden = false;
  element("people-progress", HTMLProgressElement).value = done / total;
  say(element("people-progress-text", HTMLElement), phrase("people-progress", { done: done + 1, total }));
}

/**
 * @param {Words} subject
 * @param {Words} cause
 */
function listProblem(subject, cause) {
  problems.append(make("li", {}, make("bdi", { className: "number" }, subject), ": ", cause));
}

function keepAll() {
  const people = checked;
  step("people-keeping", async () => {
    try {
      for (const person of people) await record("keepPerson", person);
    } finally {
      announce("edited", "changed");
    }
  });
}

async function showNewLeads() {
  const leads = isReady() ? await ask("newLeads") : [];
  const list = element("new-leads", HTMLElement);
  // A new worker finds the same again.
  showNotes("new-leads", distinct([...[...list.children].map((item) => saidIn(item)), ...leads]));
  element("leads-notice", HTMLElement).hidden = list.children.length === 0;
}

function seeLeads() {
  showNotes("new-leads", []);
  element("leads-notice", HTMLElement).hidden = true;
  showView("people");
}
