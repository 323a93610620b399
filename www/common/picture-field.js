// A form's field for one optional picture, such as a logo.

import { element, make, paint } from "./dom.js";
import { Failure } from "./failure.js";
import { ask, enqueue, isShortOfMemory } from "./session.js";
import { wordsFor } from "./status.js";
import { phrase } from "./text.js";
import { say } from "./words.js";

const THUMBNAIL_SIDE = 160;

export class PictureField {
  #input = make("input", { type: "file", accept: "image/*,.heic,.heif,.avif,.tif,.tiff,.pdf", hidden: true });
  #thumbnail = make("canvas", { hidden: true, ariaHidden: "true" });
  #remove = make("button", { type: "button", className: "quiet", hidden: true }, phrase("photos-remove"));
  #problem = make("p", { className: "problem", role: "alert", hidden: true });

  /** @param {string} id of a group, within a form, that has its label */
  constructor(id) {
    const choose = make("button", { type: "button", onclick: () => this.#input.click() }, phrase("picture-choose"));
    this.node = element(id, HTMLElement);
    this.node.append(this.#thumbnail, choose, this.#remove, this.#problem, this.#input);
    this.#input.addEventListener("change", () => enqueue(() => this.#show()));
    this.#input.form?.addEventListener("reset", () => this.clear());
    this.#remove.addEventListener("click", () => {
      this.clear();
      choose.focus();
      this.#input.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }

  /** @returns {File | undefined} */
  get file() {
    return this.#input.files?.[0];
  }

  clear() {
    this.#input.value = "";
    this.#thumbnail.width = 0;
    for (const part of [this.#thumbnail, this.#remove, this.#problem]) part.hidden = true;
  }

  /** A file that can't be read is dropped now, and not once for each poster. */
  async #show() {
    const { file } = this;
    if (!file) return this.clear();
    try {
      const picture = await ask("wholePhoto", file, THUMBNAIL_SIDE, isShortOfMemory());
      if (file !== this.file) return;
      paint(this.#thumbnail, picture);
      [this.#thumbnail.hidden, this.#remove.hidden, this.#problem.hidden] = [false, false, true];
    } catch (thrown) {
      const failure = Failure.from(thrown);
      if (failure.fatal) throw thrown;
      this.clear();
      this.#problem.hidden = false;
      say(this.#problem, wordsFor(failure));
    }
  }
}
