// The page that ages a photo: joins its parts.

import { clearEverything, setUpClearing } from "../common/clearing.js";
import { element } from "../common/dom.js";
import { setUpLanguages } from "../common/languages.js";
import { startSession } from "../common/session.js";
import { limitTarget, onTarget } from "./ages.js";
import { setUpEstimate, updateEstimate } from "./estimate.js";
import { setUpGuide } from "./guide.js";
import { openPhotos, reopenPhotos, setUpOpening } from "./opening.js";
import { setUpPair } from "./pair.js";
import { limitPhotoAges } from "./photo-age.js";
import { onPhotos } from "./photo-input.js";
import { forgetHeldPhoto } from "./photo.js";
import { setUpPoster } from "./poster.js";

await setUpLanguages("page");
element("page", HTMLElement).hidden = false;
setUpClearing();
setUpOpening();
setUpGuide();
setUpPair();
setUpEstimate();
setUpPoster();
onPhotos(openPhotos);
onTarget(updateEstimate);
for (const button of document.querySelectorAll("[data-clears]")) button.addEventListener("click", clearEverything);
for (const form of document.forms) form.addEventListener("submit", (event) => event.preventDefault());
startSession({
  stopped: forgetHeldPhoto,
  async restore({ ages }) {
    if (!ages) throw new Error("The engine was started for the cases page");
    limitPhotoAges(ages.from);
    limitTarget(ages.to);
    await reopenPhotos();
  },
  fellBack: "device-fell-back",
});
