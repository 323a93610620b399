// The copy of the site that lets it work without a connection.

import { element } from "./dom.js";
import { phrase } from "./text.js";
import { say } from "./words.js";

const SITE = new URL("../", import.meta.url).href;

/**
 * Comes once the engine is running, so that nothing competes with its download or repeats it.
 * @param {string} release the one that this page belongs to
 */
export async function keepOffline(release) {
  // There is none over plain HTTP, and a private window may refuse. The page then works while it is connected.
  const registration = await navigator.serviceWorker?.register(`${SITE}service-worker.js`).catch(() => undefined);
  if (!registration) return;
  const [note, remove] = [element("offline", HTMLElement), element("remove-offline", HTMLButtonElement)];
  (await navigator.serviceWorker.ready).active?.postMessage(release);
  // Only Safari has this flag, and it erases what an uninstalled site has stored.
  say(note, phrase(Reflect.get(navigator, "standalone") === false ? "offline-for-a-week" : "offline-ready"));
  remove.hidden = false;
  remove.onclick = async () => {
    await registration.unregister();
    const ours = (await caches.keys()).filter((name) => name.startsWith(`${SITE} `));
    await Promise.all(ours.map((name) => caches.delete(name)));
    say(note, phrase("offline-removed"));
    remove.hidden = true;
  };
}
