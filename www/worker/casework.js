// Hands the loaded engine to the gallery's methods.

/** @import { Ager, FaceFinder } from "./bindings.js" */
/** @typedef {{ bindings: import("./engine.js").Bindings, finder: FaceFinder, ager: Ager }} Tools */

/** @type {Tools} */
export let tools;

/** @param {Tools} loaded */
export function equipCasework(loaded) {
  tools = loaded;
}
