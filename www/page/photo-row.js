// One of the child's photos in the list, with its age.

/** @import { Photo } from "./photo.js" */
import { element, paint, part } from "../common/dom.js";
import { wordsFor } from "../common/status.js";
import { fillText, phrase } from "../common/text.js";
import { isolated } from "../common/values.js";
import { joined, label, say } from "../common/words.js";
import { offerFaces, showChosenFace } from "./face-picker.js";
import { PhotoAge } from "./photo-age.js";

/**
 * @typedef {object} RowActions
 * @property {() => void} aged the age or the date was edited
 * @property {(row: PhotoRow, face: number) => void} pickFace
 * @property {(row: PhotoRow) => void} startFrom
 * @property {(row: PhotoRow) => void} mark
 * @property {(row: PhotoRow) => void} remove
 */

export class PhotoRow {
  #actions;
  /** @type {ImageData[] | undefined} Offered again only when they change, or the keyboard would lose its place. */
  #offered;

  /**
   * @param {Photo} photo
   * @param {RowActions} actions
   */
  constructor(photo, actions) {
    const copy = document.importNode(element("photo-row", HTMLTemplateElement).content, true);
    fillText(copy);
    this.photo = photo;
    this.node = part(copy, ".photo", HTMLElement);
    this.age = new PhotoAge(this.node, actions.aged);
    this.#actions = actions;
    part(this.node, "[name=start]", HTMLElement).addEventListener("click", () => actions.startFrom(this));
    part(this.node, ".mark", HTMLElement).addEventListener("click", () => actions.mark(this));
    part(this.node, ".remove", HTMLElement).addEventListener("click", () => actions.remove(this));
  }

  /**
   * @param {number} number its place in the list, from 1
   * @param {boolean} isStart
   */
  show(number, isStart) {
    const { file, thumbnails, face, flaws, failure, needsMarks } = this.photo;
    const find = (/** @type {string} */ selector) => part(this.node, selector, HTMLElement);
    label(this.node, joined([phrase("photos-number", { number }), isolated(file.name)], ": "));
    say(find(".number"), phrase("photos-number", { number }));
    say(find(".file"), file.name);
    label(find(".remove"), phrase("photos-remove-number", { number }));
    find(".flawed").hidden = !flaws;

    const [canvas, thumbnail] = [part(this.node, ".thumbnail", HTMLCanvasElement), thumbnails[face ?? -1]];
    canvas.hidden = !thumbnail;
    if (thumbnail) paint(canvas, thumbnail);
    if (this.#offered !== thumbnails) {
      offerFaces(find(".faces"), thumbnails, (picked) => this.#actions.pickFace(this, picked));
      this.#offered = thumbnails;
    }
    showChosenFace(find(".faces"), face);

    find(".problem").hidden = !failure;
    say(find(".problem p"), failure ? wordsFor(failure) : "");
    find(".mark").hidden = !needsMarks;
    find(".start").hidden = flaws === undefined;
    part(this.node, "[name=start]", HTMLInputElement).checked = isStart;
  }

  /** @returns {HTMLElement | undefined} the part that asks for the first thing that the photo still needs */
  get need() {
    const { needsMarks, failure, face } = this.photo;
    if (failure) return needsMarks ? part(this.node, ".problem", HTMLElement) : undefined;
    if (face === undefined) return part(this.node, ".faces", HTMLElement);
    return this.age.years === undefined ? part(this.node, ".field", HTMLElement) : undefined;
  }

  /** Brings the photo into view, with the keyboard on that. */
  focus() {
    this.node.scrollIntoView({ block: "nearest" });
    part(this.need ?? this.node, "input, button", HTMLElement).focus();
  }
}
