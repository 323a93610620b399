// A question that must be answered before anything else is done.

/** @import { Words } from "./words.js" */
/** @import { TextKey } from "./text.js" */
import { make } from "./dom.js";
import { phrase } from "./text.js";
import { label } from "./words.js";

/**
 * @template {TextKey} Choice
 * @param {Words} question
 * @param {Choice[]} choices
 * @returns {Promise<Choice | undefined>} nothing if the user cancels
 */
export function answer(question, ...choices) {
  const buttons = choices.map((choice) => make("button", { value: choice }, phrase(choice)));
  const cancel = make("button", { className: "quiet", autofocus: true }, phrase("dialog-cancel"));
  const form = make("form", { method: "dialog" }, make("p", {}, question), ...buttons, cancel);
  const dialog = label(make("dialog", { className: "card question" }, form), question);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(choices.find((choice) => choice === dialog.returnValue));
    };
  });
}
