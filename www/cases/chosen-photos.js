// Photos chosen for a form, each with the face that is meant.

/** @import { ChosenFace } from "../worker/people.js" */
import { element, make, paint } from "../common/dom.js";
import { Failure } from "../common/failure.js";
import { ask, refusal } from "../common/session.js";
import { wordsFor } from "../common/status.js";
import { phrase } from "../common/text.js";
import { isolated } from "../common/values.js";
import { joined, label } from "../common/words.js";
import { quietButton } from "./parts.js";

const THUMBNAIL_SIDE = 192;

export class ChosenPhotos {
  #list;
  #onChange;
  #mayChangeFace;
  /** @type {Set<ChosenFace & { several: boolean }>} */
  #photos = new Set();

  /**
   * @param {string} listId
   * @param {() => void} onChange
   * @param {() => Promise<boolean>} mayChangeFace is asked before another face takes the place of one that was picked
   */
  constructor(listId, onChange, mayChangeFace) {
    this.#list = element(listId, HTMLElement);
    this.#onChange = onChange;
    this.#mayChangeFace = mayChangeFace;
  }

  /** @returns {number} */
  get count() {
    return this.#photos.size;
  }

  /**
   * Takes in the files that show a face, and then throws about the others.
   * @param {File[]} files
   */
  async add(files) {
    const problems = [];
    for (const file of files) {
      try {
        this.#show(file, await ask("open", file, THUMBNAIL_SIDE));
      } catch (thrown) {
        const failure = Failure.from(thrown);
        if (failure.fatal) throw failure;
        problems.push(phrase("chosen-problem", { file: isolated(file.name), cause: wordsFor(failure) }));
      }
    }
    if (problems.length > 0) throw new Failure("refused", joined(problems));
  }

  /** @returns {[ChosenFace, ...ChosenFace[]]} or throws, saying what is still to be chosen */
  faces() {
    const [first, ...rest] = [...this.#photos].map(({ file, face, several }) => {
      if (several && !face) throw refusal("chosen-needs-face", { file: isolated(file.name) });
      return { file, face };
    });
    if (!first) throw refusal("chosen-needs-photo");
    return [first, ...rest];
  }

  clear() {
    this.#photos.clear();
    this.#list.replaceChildren();
  }

  /**
   * @param {File} file
   * @param {ImageData[]} thumbnails
   */
  #show(file, thumbnails) {
    /** @type {ChosenFace & { several: boolean }} */
    const photo = { file, face: undefined, several: thumbnails.length > 1 };
    const faces = make("div", { className: "face-choice" });
    for (const [index, thumbnail] of thumbnails.entries()) {
      const canvas = make("canvas", { className: "portrait" });
      paint(canvas, thumbnail);
      const button = make("button", { type: "button", ariaPressed: "false" }, canvas);
      label(button, phrase("faces-option", { number: index + 1 }));
      button.addEventListener("click", async () => {
        if (photo.face === index + 1 || (photo.face && !(await this.#mayChangeFace()))) return;
        photo.face = index + 1;
        for (const other of faces.children) other.ariaPressed = String(other === button);
        this.#onChange();
      });
      faces.append(photo.several ? button : canvas);
    }
    const remove = quietButton("chosen-remove", () => {
      this.#photos.delete(photo);
      item.remove();
      this.#onChange();
    });
    const item = make("li", {}, faces, make("bdi", { className: "hint" }, file.name), remove);
    if (photo.several) item.prepend(make("p", {}, phrase("faces-question")));
    this.#photos.add(photo);
    this.#list.append(item);
    this.#onChange();
  }
}
