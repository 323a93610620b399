// Asks for the passphrase of a gallery or a draft.

/** @import { Words } from "../common/words.js" */
import { element } from "../common/dom.js";
import { say } from "../common/words.js";
import { FormDialog } from "./dialogs.js";

const dialog = new FormDialog("unlock");

/**
 * @param {Words} name of what is locked
 * @param {(passphrase: string) => Promise<void>} use is called until it succeeds, or the user cancels
 */
export function askPassphrase(name, use) {
  say(element("unlock-name", HTMLElement), name);
  dialog.show(() => use(element("unlock-passphrase", HTMLInputElement).value));
}
