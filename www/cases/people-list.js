// Many people's searches, with the strongest leads first, kept in step with the gallery.

/** @import { Summary } from "../worker/bindings.js" */
/** @import { ListName, Person } from "../worker/people.js" */
import { element, make, part } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { answer } from "../common/question.js";
import { ask, enqueue, step } from "../common/session.js";
import { phrase } from "../common/text.js";
import { isolated } from "../common/values.js";
import { say } from "../common/words.js";
import { ageText, candidateWords, figure, onExport, saveResults } from "./candidates.js";
import { announce, events } from "./events.js";
import { record } from "./journal.js";
import { portrait, quietButton } from "./parts.js";
import { reviewCase } from "./review.js";
import { searchAgain } from "./search.js";
import { updateGallery } from "./updating.js";

const PAGE = 20;

export class PeopleList {
  #name;
  #people;
  #section;
  #latest = new Latest();
  #shown = PAGE;
  #isStale = true;

  /**
   * @param {ListName} name also that of its section
   * @param {() => Person[] | undefined} people nothing stands for those that the gallery keeps
   */
  constructor(name, people) {
    this.#name = name;
    this.#people = people;
    this.#section = element(name, HTMLElement);
    events.addEventListener("changed", () => this.outdate());
    events.addEventListener("shown", () => this.#isStale && this.outdate());
    part(this.#section, ".more", HTMLElement).addEventListener("click", () => this.outdate(this.#shown + PAGE));
    onExport(part(this.#section, ".exports", HTMLElement), (kind) =>
      step("results-exporting", async () => {
        if (this.#isStale) await this.#show(this.#latest.renew());
        await saveResults(name, kind);
      }),
    );
  }

  /** @param {number} shown how many people */
  outdate(shown = this.#shown) {
    const signal = this.#latest.renew();
    [this.#isStale, this.#shown] = [true, Math.max(shown, PAGE)];
    if (!element("people", HTMLElement).hidden) enqueue(() => this.#show(signal), { signal });
  }

  /** @param {AbortSignal} signal */
  async #show(signal) {
    const people = this.#people();
    if (people?.length) await updateGallery(signal);
    const { tally, count, people: summaries } = await ask("searchMany", this.#name, people, this.#shown);
    signal.throwIfAborted();
    this.#isStale = false;
    this.#section.hidden = count === 0;
    say(part(this.#section, ".tally", HTMLElement), tally);
    part(this.#section, ".more", HTMLElement).hidden = count <= this.#shown;
    const list = part(this.#section, "ol", HTMLElement);
    const focused = [...list.querySelectorAll("button")].findIndex((button) => button === document.activeElement);
    list.replaceChildren(...summaries.map((summary, place) => this.#item(summary, place, signal)));
    list.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  }

  /**
   * @param {Summary} summary
   * @param {number} place
   * @param {AbortSignal} signal once it is aborted, another person may have this place
   * @returns {HTMLElement}
   */
  #item({ person, isKept, isPoor, jpeg, best }, place, signal) {
    const withPerson = (/** @type {(person: Person) => Promise<void> | void} */ use) => () =>
      step(undefined, async () => use(await ask("listedPerson", this.#name, place)), { signal });
    const heading = make("h3", {}, make("bdi", { className: "number" }, person));
    if (isKept && this.#name !== "kept")
      heading.append(" ", make("span", { className: "hint" }, phrase("people-is-kept")));
    const buttons = make("div", { className: "buttons" }, quietButton("people-open", withPerson(searchAgain)));
    if (this.#name === "kept") buttons.append(quietButton("people-forget", () => forget(person)));
    const pictures = make("div", { className: "trio" }, figure(portrait(jpeg), phrase("candidate-found"), ""));
    if (best) {
      const onclick = withPerson((bytes) => reviewCase(best, bytes));
      buttons.prepend(make("button", { type: "button", onclick }, phrase("candidate-review")));
      pictures.append(figure(portrait(best.jpeg), phrase("candidate-old"), ageText(best.photoAge)));
    }
    const poor = isPoor ? [make("p", { className: "notice" }, phrase("people-poor"))] : [];
    const words = make(
      "div",
      { className: "stack" },
      heading,
      ...poor,
      ...(best ? candidateWords(best, "h4") : []),
      buttons,
    );
    const item = make("li", { className: "card candidate person" }, words, pictures);
    item.classList.toggle("lead", !!best?.lead);
    return item;
  }
}

/** @param {string} person */
async function forget(person) {
  if (!(await answer(phrase("people-forget-question", { person: isolated(person) }), "people-forget"))) return;
  step(undefined, async () => {
    await record("forgetPerson", person);
    announce("edited", "changed");
  });
}
