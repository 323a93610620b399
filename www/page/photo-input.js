import { element } from "../common/dom.js";

/**
 * Calls `listener` with each photo that the user picks or drops.
 * @param {(file: File) => void} listener
 */
export function onPhoto(listener) {
  const input = element("photo", HTMLInputElement);
  for (const button of document.querySelectorAll("[data-picks-photo]")) {
    button.addEventListener("click", () => input.click());
  }
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    // Otherwise picking the same file again would do nothing.
    input.value = "";
    if (file) listener(file);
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
