// A found person beside every photo of one case, with a checklist and a decision.

/** @import { Words } from "../common/words.js" */
/** @import { TextKey } from "../common/text.js" */
/** @import { Candidate, Feature, Outcome, Review } from "../worker/bindings.js" */
/** @import { Person } from "../worker/people.js" */
import { download, element, make } from "../common/dom.js";
import { answer } from "../common/question.js";
import { ask, step } from "../common/session.js";
import { phrase, text } from "../common/text.js";
import { today } from "../common/today.js";
import { isolated } from "../common/values.js";
import { joined, say } from "../common/words.js";
import { ageText, figure } from "./candidates.js";
import { galleryName } from "./desk.js";
import { FormDialog } from "./dialogs.js";
import { announce } from "./events.js";
import { record } from "./journal.js";
import { caseTitle, formValues, portrait, showNotes } from "./parts.js";
import { LinkedZoom } from "./zoom.js";

const dialog = new FormDialog("review", mayDiscard);
const zoom = new LinkedZoom(element("pairs", HTMLElement), element("zoom", HTMLInputElement));

/** @type {{ id: string, person: Person } | undefined} What the form's text is about. It outlasts a crash of the worker. */
let subject;

dialog.form.addEventListener("input", () => announce("typed"));

/** @returns {boolean} whether anything is filled in that no decision holds. The reviewer's name is not, as it stays. */
export function hasTypedReview() {
  return !!subject && Object.entries(formValues(dialog.form)).some(([name, value]) => name !== "by" && value.trim());
}

function clear() {
  const by = dialog.field("by").value;
  dialog.form.reset();
  dialog.field("by").value = by;
  subject = undefined;
  announce("typed");
}

/** @returns {Promise<boolean>} */
async function mayDiscard() {
  if (hasTypedReview() && !(await answer(phrase("review-discard-question"), "editor-discard-yes"))) return false;
  clear();
  return true;
}

/**
 * @param {Candidate} candidate
 * @param {Person} person
 */
export function reviewCase(candidate, person) {
  const id = candidate.case;
  step("review-working", async () => {
    const isResumed = subject?.id === id && indexedDB.cmp(subject.person, person) === 0;
    if (dialog.isOpen || (!isResumed && !(await mayDiscard()))) return;
    const review = await ask("review", id, person, galleryName());
    subject = { id, person };
    element("review-case", HTMLElement).replaceChildren(caseTitle(candidate));
    showFacts(review, candidate);
    showPairs(review);
    const checklist = element("checklist", HTMLElement);
    if (checklist.children.length === 0) checklist.append(...review.features.map(checklistItem));
    element("print-review", HTMLButtonElement).onclick = () =>
      download(new Blob([review.page], { type: "text/html" }), `${text("review-file", { date: today() })}.html`);
    dialog.show(() => decide(id, person, review));
    element("review", HTMLElement).scrollTop = 0;
  });
}

/**
 * @param {Review} review
 * @param {Candidate} candidate
 */
function showFacts({ details: { born, sex, notes, marks: bodyMarks } }, { strength, marks, decisions }) {
  const fact = (/** @type {TextKey} */ name, /** @type {Words} */ value) => joined([phrase(name), value], ": ");
  const facts = [born && fact("field-born", isolated(born)), sex && fact("field-sex", phrase(`sex-${sex}`))];
  say(element("review-facts", HTMLElement), joined([...facts, ...marks, strength], " · "));
  say(element("review-notes", HTMLElement), joined([bodyMarks && fact("field-marks", bodyMarks), notes], "\n"));
  showNotes("review-decisions", decisions);
}

/** @param {Review} review */
function showPairs({ name: personName, person, photos, closeUps }) {
  const framed = (/** @type {Review["person"][number]} */ jpeg) => make("div", { className: "frame" }, portrait(jpeg));
  const pair = (/** @type {number} */ place) => {
    const [found, old] = [person[place % person.length], photos[place % photos.length]];
    if (!found || !old) return [];
    return [
      figure(framed(found), phrase("candidate-found"), isolated(personName)),
      figure(framed(old[1]), phrase("candidate-old"), ageText(old[0])),
    ];
  };
  const count = Math.max(person.length, photos.length);
  element("pairs", HTMLElement).replaceChildren(...Array.from({ length: count }, (_, place) => pair(place)).flat());
  const button = (/** @type {Review["closeUps"][number]} */ { name, middle, zoom: times }) =>
    make("button", { type: "button", className: "quiet", onclick: () => zoom.show(middle, times) }, name);
  element("close-ups", HTMLElement).replaceChildren(...closeUps.map(button));
  zoom.show([0.5, 0.5], 1);
}

/**
 * @param {[Feature, Words]} feature with its name
 * @returns {HTMLElement}
 */
function checklistItem([feature, name]) {
  const findings = [
    make("option", { value: "" }, phrase("review-unseen")),
    make("option", { value: "similar" }, phrase("review-similar")),
    make("option", { value: "different" }, phrase("review-different")),
  ];
  return make("label", {}, name, make("select", { name: feature }, ...findings));
}

/**
 * @param {string} id
 * @param {Person} person
 * @param {Review} review
 */
async function decide(id, person, { features }) {
  const { outcome, by = "", second = "", why = "", ...findings } = formValues(dialog.form);
  const found = (/** @type {string} */ finding) =>
    features.map(([feature]) => feature).filter((feature) => findings[feature] === finding);
  const ruling = {
    outcome: /** @type {Outcome} */ (outcome),
    by,
    second,
    why,
    similar: found("similar"),
    different: found("different"),
  };
  await record("decide", id, person, ruling);
  clear();
  announce("edited", "changed");
}
