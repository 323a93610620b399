// The worker. The page sends it one request at a time.

/** @import { Request } from "./protocol.js" */
import { Failure } from "../common/failure.js";
import { localise } from "./engine.js";
import * as methods from "./methods.js";
import { post } from "./post.js";

// A trap in the engine, as when memory runs out. It is sent as a message so that it follows any news of a panic.
self.onerror = (message) => {
  post({ failure: { code: "crashed", words: String(message), fatal: true } });
  return true;
};

/** @param {Request} request */
export async function answer({ method, args, locale }) {
  try {
    localise(locale);
    post({ result: await Reflect.apply(methods[method], undefined, args) });
  } catch (thrown) {
    const failure = Failure.from(thrown);
    const fatal = failure.fatal || method === "start";
    if (fatal) console.error(thrown);
    post({ failure: { code: failure.code, words: failure.words, fatal } });
  }
}
