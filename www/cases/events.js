// How the parts of the page hear of changes to the gallery.

/** `edited`: there is something new to save. `changed`: views are out of date. `reset`: views must forget it all. */
export const events = new EventTarget();

/** @param {("edited" | "changed" | "reset")[]} names */
export function announce(...names) {
  for (const name of names) events.dispatchEvent(new Event(name));
}
