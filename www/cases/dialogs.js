// Modal dialogs.

/** @import { TextKey } from "../common/text.js" */
import { element } from "../common/dom.js";
import { step } from "../common/session.js";
import { text } from "../common/text.js";
import { onSubmit } from "./parts.js";

/** A dialog with a form. It stays open, and says why, until its work succeeds. */
export class FormDialog {
  #dialog;
  #problem;

  /** @param {string} id */
  constructor(id) {
    this.#dialog = element(id, HTMLDialogElement);
    this.#problem = /** @type {HTMLElement} */ (this.#dialog.querySelector(".problem"));
    this.form = /** @type {HTMLFormElement} */ (this.#dialog.querySelector("form"));
    this.#dialog.querySelector("[data-closes]")?.addEventListener("click", () => this.close());
    // No passphrase stays in a field.
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.form.reset());
  }

  /** @param {() => Promise<void>} work what sending the form does */
  show(work) {
    this.#problem.hidden = true;
    onSubmit(this.form, () => this.finish(work));
    this.#dialog.showModal();
  }

  /**
   * @param {() => Promise<void>} work
   * @returns {Promise<void>}
   */
  finish(work) {
    // Closing it half way would take away the values that the work reads, and hide its outcome.
    this.#dialog.oncancel = (event) => event.preventDefault();
    const done = step(undefined, () => work().then(() => this.#dialog.close()), { problem: this.#problem });
    return done.then(() => void (this.#dialog.oncancel = null));
  }

  close() {
    if (!this.#dialog.oncancel) this.#dialog.close();
  }

  /**
   * @param {string} name
   * @returns {HTMLInputElement} or another control with a `value`
   */
  field(name) {
    return /** @type {HTMLInputElement} */ (this.form.elements.namedItem(name));
  }
}

/**
 * @param {string} question
 * @param {TextKey} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes) {
  const dialog = element("confirm", HTMLDialogElement);
  element("confirm-question", HTMLElement).textContent = question;
  element("confirm-yes", HTMLElement).textContent = text(yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}
