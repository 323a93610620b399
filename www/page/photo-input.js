import { element } from "../common/dom.js";
import { Failure } from "../common/failure.js";
import { showProblem } from "../common/status.js";

/** The age in the photo is a rough one. */
export const EXAMPLE = { name: "stillyou example", from: 38, to: 12 };

/**
 * Calls `listener` with each photo that the user picks, takes, drops or pastes, and with the example.
 * @param {(file: File) => void} listener
 */
export function onPhoto(listener) {
  for (const id of ["photo", "camera"]) {
    const input = element(id, HTMLInputElement);
    for (const button of document.querySelectorAll(`[data-opens=${id}]`)) {
      button.addEventListener("click", () => input.click());
    }
    input.addEventListener("change", () => {
      const file = input.files?.[0];
      // Otherwise picking the same file again would do nothing.
      input.value = "";
      if (file) listener(file);
    });
  }

  element("example", HTMLElement).addEventListener("click", () =>
    fetchExample().then(listener, () => showProblem(new Failure("no-example"))),
  );

  document.addEventListener("paste", (event) => {
    const file = event.clipboardData?.files[0];
    // Text copied from a document often brings a picture of itself along.
    const isTyping = event.target instanceof HTMLInputElement && event.clipboardData?.types.includes("text/plain");
    if (!file || isTyping) return;
    event.preventDefault();
    listener(file);
  });

  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dragging");
    const file = event.dataTransfer?.files[0];
    if (file) listener(file);
  });
}

/** @returns {Promise<File>} */
async function fetchExample() {
  const response = await fetch(new URL("../images/example.jpg", import.meta.url));
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return new File([await response.blob()], EXAMPLE.name);
}
