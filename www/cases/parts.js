// Small pieces of the page.

/** @import { Words } from "../common/words.js" */
/** @import { TextKey } from "../common/text.js" */
/** @import { Jpeg } from "../worker/bindings.js" */
import { element, make } from "../common/dom.js";
import { numeral, phrase } from "../common/text.js";
import { saidIn, say } from "../common/words.js";

/**
 * @param {TextKey} key
 * @param {() => void} onclick
 * @returns {HTMLButtonElement}
 */
export function quietButton(key, onclick) {
  return make("button", { type: "button", className: "quiet", onclick }, phrase(key));
}

/**
 * @param {number} value
 * @returns {HTMLOptionElement}
 */
export function numberOption(value) {
  return make("option", { value: String(value) }, numeral(value));
}

/**
 * @param {Jpeg} jpeg
 * @returns {HTMLCanvasElement} painted in a moment
 */
export function portrait(jpeg) {
  const canvas = make("canvas", { className: "portrait" });
  createImageBitmap(new Blob([jpeg])).then((bitmap) => {
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    bitmap.close();
  });
  return canvas;
}

/**
 * @param {{ case: string, name: string }} details
 * @returns {HTMLElement}
 */
export function caseTitle(details) {
  const number = make("bdi", { className: "number" }, details.case);
  return make("span", { className: "title", translate: false }, number, " ", make("bdi", {}, details.name));
}

/**
 * @param {string} id of a list
 * @param {Iterable<Words>} notes
 */
export function showNotes(id, notes) {
  const list = element(id, HTMLElement);
  list.replaceChildren();
  for (const note of notes) list.append(make("li", {}, note));
}

/**
 * Has a button open a hidden file input.
 * @param {string} buttonId
 * @param {string} inputId
 * @param {(files: [File, ...File[]]) => void} listener
 */
export function onFiles(buttonId, inputId, listener) {
  element(buttonId, HTMLButtonElement).addEventListener("click", () => element(inputId, HTMLElement).click());
  onPicked(inputId, listener);
}

/**
 * @param {string} inputId
 * @param {(files: [File, ...File[]]) => void} listener
 */
export function onPicked(inputId, listener) {
  const input = element(inputId, HTMLInputElement);
  input.addEventListener("change", () => {
    const [first, ...rest] = input.files ?? [];
    // Otherwise picking the same file again would do nothing.
    input.value = "";
    if (first) listener([first, ...rest]);
  });
}

/**
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function formValues(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} values an empty one takes the tick off a box
 */
export function fillForm(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
    if (field) Object.assign(field, field.type === "checkbox" ? { checked: !!value } : { value });
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {() => Promise<void>} listener the form can't be sent again until it is done
 */
export function onSubmit(form, listener) {
  const button = /** @type {HTMLButtonElement} */ (form.querySelector("button.primary"));
  form.onsubmit = async (event) => {
    event.preventDefault();
    const idle = saidIn(button);
    button.disabled = true;
    say(button, phrase("dialog-working"));
    await listener();
    button.disabled = false;
    say(button, idle);
  };
}
