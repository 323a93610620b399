import { element } from "../common/dom.js";
import { Failure } from "../common/failure.js";
import { answer } from "../common/question.js";
import { showProblem } from "../common/status.js";
import { phrase } from "../common/text.js";

/** An average of many children's faces. */
export const EXAMPLE = /** @type {const} */ ({ age: 5, sex: "female" });

/** @typedef {(files: File[], isSameChild: boolean) => void} Listener */

/** @type {File | undefined} */
let example;

/**
 * @param {File} file
 * @returns {boolean}
 */
export function isExample(file) {
  return file === example;
}

/**
 * Calls `listener` with the photos that the user picks, takes, drops or pastes, and with the example.
 * @param {Listener} listener
 */
export function onPhotos(listener) {
  for (const id of ["photo", "camera", "more-photos"]) {
    const input = element(id, HTMLInputElement);
    for (const button of document.querySelectorAll(`[data-opens=${id}]`)) {
      button.addEventListener("click", () => input.click());
    }
    input.addEventListener("change", () => {
      const files = [...(input.files ?? [])];
      // Otherwise picking the same file again would do nothing.
      input.value = "";
      if (files.length > 0) listener(files, id === "more-photos");
    });
  }

  element("example", HTMLElement).addEventListener("click", () =>
    fetchExample().then(
      (file) => listener([(example = file)], false),
      () => showProblem(new Failure("no-example")),
    ),
  );

  document.addEventListener("paste", (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    // Text copied from a document often brings a picture of itself along.
    const isTyping = event.target instanceof HTMLInputElement && event.clipboardData?.types.includes("text/plain");
    if (files.length === 0 || isTyping) return;
    event.preventDefault();
    askWhose(files, listener);
  });

  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dragging");
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) askWhose(files, listener);
  });
}

/**
 * A drop or a paste does not say whether it shows the child who is open, and two children must never be mixed.
 * @param {File[]} files
 * @param {Listener} listener
 */
async function askWhose(files, listener) {
  if (document.querySelector("dialog[open]")) return;
  if (!document.querySelector("#studio:not([hidden], .example)")) return listener(files, false);
  const choice = await answer(phrase("whose-question"), "whose-same", "photo-another");
  if (choice) listener(files, choice === "whose-same");
}

/** @returns {Promise<File>} */
async function fetchExample() {
  const response = await fetch(new URL("../images/example.jpg", import.meta.url));
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return new File([await response.blob()], "example.jpg");
}
