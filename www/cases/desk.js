// The gallery that is open. A page opens only one: closing it loads the page again.

import { element } from "../common/dom.js";
import { text } from "../common/text.js";
import { say } from "../common/words.js";
import { announce } from "./events.js";
import { showView } from "./views.js";

/** @type {{ name: string | undefined, passphrase: string | undefined }} Of its file, once it has one. */
export const gallery = { name: undefined, passphrase: undefined };

/** @returns {boolean} */
export function isOpen() {
  return !element("desk", HTMLElement).hidden;
}

/**
 * @param {string | undefined} name
 * @param {string | undefined} passphrase
 */
export function describeGallery(name, passphrase) {
  Object.assign(gallery, { name, passphrase });
  say(element("gallery-name", HTMLElement), galleryName);
}

/** @returns {string} */
export function galleryName() {
  return gallery.name ?? text("gallery-untitled");
}

/** @param {string} view the one to start in */
export function showDesk(view) {
  for (const id of ["bar", "desk"]) element(id, HTMLElement).hidden = false;
  element("opening", HTMLElement).hidden = true;
  showView(view);
  announce("changed");
}
