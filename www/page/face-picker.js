import { element, paint } from "../common/dom.js";
import { text } from "../common/text.js";

const list = element("face-list", HTMLElement);

/**
 * Offers a choice of faces, where there is more than one.
 * @param {ImageData[]} thumbnails
 * @param {number | undefined} chosen
 * @param {(face: number) => void} onPick
 */
export function offerFaces(thumbnails, chosen, onPick) {
  element("faces", HTMLElement).hidden = thumbnails.length < 2;
  const buttons = thumbnails.map((thumbnail, face) => {
    const button = document.createElement("button");
    button.setAttribute("aria-label", text("faces-option", { number: face + 1 }));
    button.setAttribute("aria-pressed", String(face === chosen));
    paint(button.appendChild(document.createElement("canvas")), thumbnail);
    button.addEventListener("click", () => {
      for (const other of list.children) other.setAttribute("aria-pressed", String(other === button));
      onPick(face);
    });
    return button;
  });
  list.replaceChildren(...buttons);
}
