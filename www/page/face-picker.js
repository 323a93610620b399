import { make, paint, part } from "../common/dom.js";
import { phrase } from "../common/text.js";
import { label } from "../common/words.js";

/**
 * Offers a choice of faces, where there is more than one.
 * @param {HTMLElement} picker
 * @param {ImageData[]} thumbnails
 * @param {(face: number) => void} onPick
 */
export function offerFaces(picker, thumbnails, onPick) {
  const list = part(picker, "div", HTMLElement);
  picker.hidden = thumbnails.length < 2;
  const buttons = thumbnails.map((thumbnail, face) => {
    const button = label(make("button", { type: "button" }), phrase("faces-option", { number: face + 1 }));
    paint(button.appendChild(document.createElement("canvas")), thumbnail);
    button.addEventListener("click", () => onPick(face));
    return button;
  });
  list.replaceChildren(...buttons);
}

/**
 * @param {HTMLElement} picker
 * @param {number | undefined} chosen
 */
export function showChosenFace(picker, chosen) {
  picker.querySelectorAll("button").forEach((button, face) => (button.ariaPressed = String(face === chosen)));
}
