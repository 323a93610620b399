// The child's age in one photo: typed, or reckoned from the photo's date.

/** @import { AgeRange, WrittenAges } from "../worker/bindings.js" */
import { part } from "../common/dom.js";
import { ask } from "../common/session.js";
import { phrase } from "../common/text.js";
import { today } from "../common/today.js";
import { roughly } from "../common/values.js";
import { say } from "../common/words.js";

/** @type {AgeRange | undefined} */
let possible;
let made = 0;

/** @param {AgeRange} range */
export function limitPhotoAges(range) {
  possible = range;
}

export class PhotoAge {
  /** @type {number | undefined} As last read. Nothing until it is usable. */
  years;
  field;
  #taken;
  #problem;
  #doubt;
  /** Whether the age came from the dates, and so must go when they do. */
  #isReckoned = false;

  /**
   * @param {HTMLElement} row
   * @param {() => void} onInput
   */
  constructor(row, onInput) {
    this.field = part(row, "[name=from]", HTMLInputElement);
    this.#taken = Object.assign(part(row, "[name=taken]", HTMLInputElement), { max: today() });
    this.#problem = Object.assign(part(row, ".field-problem", HTMLElement), { id: `age-problem-${++made}` });
    this.#doubt = Object.assign(part(row, ".doubt", HTMLElement), { id: `age-doubt-${made}` });
    // A typed age takes the place of the photo's date.
    this.field.addEventListener("input", () => ([this.#taken.value, this.#isReckoned] = ["", false]));
    for (const input of [this.field, this.#taken]) {
      input.setAttribute("aria-describedby", `${this.#problem.id} ${this.#doubt.id}`);
      input.addEventListener("input", onInput);
    }
  }

  /**
   * Only for work in the queue, as the engine reads ages and dates.
   * @param {string} born nothing if it is not known
   */
  async read(born) {
    const [age, taken] = [this.field.value, this.#taken.value];
    const byDates = await ask("readAges", { born, taken });
    const typed = await ask("readAges", this.#isReckoned ? {} : { age, born });
    const isAge = !typed.refusal || !(await ask("readAges", { age })).refusal;
    const [dated, years] = [byDates.inPhoto, byDates.inPhoto ?? typed.inPhoto];
    // What was typed meanwhile must not be written over. It is read next.
    if (age !== this.field.value || taken !== this.#taken.value) return;

    if (dated !== undefined) this.field.value = String(roughly(dated));
    else if (this.#isReckoned) this.field.value = "";
    if (years !== this.years) this.showDoubt(undefined);
    [this.years, this.#isReckoned] = [years, dated !== undefined];

    const isInvalid = this.field.value.trim() !== "" && years === undefined;
    this.field.setAttribute("aria-invalid", String(isInvalid));
    const ofAge = (isAge && typed.refusal) || phrase("from-invalid", { ...possible });
    say(this.#problem, byDates.refusal ?? (isInvalid ? ofAge : ""));
  }

  /** @returns {WrittenAges} nothing until the age is usable */
  get written() {
    return this.years === undefined ? {} : { age: String(this.years), taken: this.#taken.value };
  }

  /** @param {number | undefined} apparent how old the face looks, if the given age is very unlikely */
  showDoubt(apparent) {
    say(this.#doubt, apparent === undefined ? "" : phrase("from-doubt", { age: Math.round(apparent) }));
  }
}
