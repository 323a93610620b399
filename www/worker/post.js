/** @import { Reply } from "./protocol.js" */

/**
 * Sends a message to the page.
 * @param {Reply} reply
 */
export function post(reply) {
  self.postMessage(reply);
}
