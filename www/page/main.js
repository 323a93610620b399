// The page that ages a photo: joins its parts.

import { element } from "../common/dom.js";
import { startSession } from "../common/session.js";
import { loadText } from "../common/text.js";
import { limitAges, onAges } from "./ages.js";
import { setUpDates } from "./dates.js";
import { forgetSitter, setUpEstimate, updateEstimate } from "./estimate.js";
import { openPhoto, reopenPhoto, setUpOpening } from "./opening.js";
import { setUpPair } from "./pair.js";
import { onPhoto } from "./photo-input.js";
import { setUpPoster } from "./poster.js";

/** Loading the page afresh leaves nothing behind, in the worker's memory either. */
function clearEverything() {
  for (const form of document.forms) form.reset();
  element("page", HTMLElement).hidden = true;
  location.replace(location.pathname + location.search);
}

await loadText();
element("page", HTMLElement).hidden = false;
setUpOpening();
setUpDates();
setUpPair();
setUpEstimate();
setUpPoster();
onPhoto(openPhoto);
onAges(updateEstimate);
for (const button of document.querySelectorAll("[data-clears]")) button.addEventListener("click", clearEverything);
for (const form of document.forms) form.addEventListener("submit", (event) => event.preventDefault());
startSession({
  stopped: forgetSitter,
  async restore({ ages }) {
    limitAges(ages);
    await reopenPhoto();
  },
  fellBack: "device-fell-back",
});
