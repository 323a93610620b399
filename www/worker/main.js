// The worker: runs one request at a time, in order.

/** @import { Request } from "./protocol.js" */
import { Failure } from "../common/failure.js";
import * as methods from "./methods.js";
import { post } from "./post.js";

let queue = Promise.resolve();

/** @param {Request} request */
export function receive(request) {
  queue = queue.then(() => answer(request));
}

/** @param {Request} request */
async function answer({ id, method, args }) {
  try {
    post({ id, result: await Reflect.apply(methods[method], undefined, args) });
  } catch (thrown) {
    const { code, message, fatal } = Failure.from(thrown);
    if (fatal) console.error(thrown);
    post({ id, failure: { code, message } });
  }
}
