// The page that ages a photo: joins the controls to the worker.

/** @import { TextKey } from "../common/text.js" */
/** @import { DeviceKind } from "../worker/protocol.js" */
import { Client } from "../common/client.js";
import { download, element } from "../common/dom.js";
import { Failure } from "../common/failure.js";
import { latestOnly } from "../common/latest.js";
import { clearProblem, onRetry, showActivity, showProblem, showProgress, showReady } from "../common/status.js";
import { loadText, text } from "../common/text.js";
import { askForAge, currentAging, forgetAge, limitAges, onAges } from "./ages.js";
import { offerFaces } from "./face-picker.js";
import { showEstimate, showOriginal, showWorking } from "./pair.js";
import { onPhoto } from "./photo-input.js";

/** Longer sides, in pixels, of what the screen shows. Only saving works at the photo's own size. */
const THUMBNAIL_SIDE = 192;
const SCREEN_SIDE = 640;

const studio = element("studio", HTMLElement);
const saveButton = element("save", HTMLButtonElement);

/** @type {Client} */
let client;
let ready = false;
/** @type {File | undefined} The photo to open again if the worker has to restart. */
let photo;
/** @type {ImageData | undefined} The portrait that the worker is ready to age. */
let portrait;
/** The user's steps run one after another, so the page and the worker agree on whose face is open. */
let steps = Promise.resolve();
/** @type {Failure | undefined} What stopped the worker. */
let stopped;

/** @param {{ device: DeviceKind | undefined, refetch: boolean }} options */
function start(options) {
  [ready, stopped] = [false, undefined];
  showProgress({ loaded: 0, total: 0 });
  step(undefined, async () => {
    client = new Client(showProgress);
    const started = await client.call("start", options);
    limitAges(started);
    showReady(started.device);
    ready = true;
  });
}

function restart() {
  // The CPU is the safer path after a crash, and a damaged file may have been cached.
  const crashed = stopped?.code === "crashed" || stopped?.code === "device";
  start({ device: crashed ? "cpu" : askedDevice(), refetch: stopped?.code === "damaged-model" });
  if (photo) open(photo);
}

/** @returns {DeviceKind | undefined} the device that the address asks for, as in `?device=cpu` */
function askedDevice() {
  const device = new URLSearchParams(location.search).get("device");
  return device === "cpu" || device === "gpu" ? device : undefined;
}

/**
 * @param {TextKey | undefined} activity
 * @param {() => Promise<void>} work
 */
function step(activity, work) {
  steps = steps.then(async () => {
    clearProblem();
    showActivity(activity);
    await work().catch(report);
    showActivity();
  });
}

/** @param {unknown} thrown */
function report(thrown) {
  const failure = Failure.from(thrown);
  if (failure.fatal) stopped = failure;
  showProblem(failure);
}

/** @param {File} file */
function open(file) {
  if (!ready) showActivity("photo.waiting");
  step("photo.searching", async () => {
    const thumbnails = await client.call("open", file, THUMBNAIL_SIDE).catch((failure) => {
      if (failure.fatal) photo = file;
      throw failure;
    });
    if (file !== photo || studio.hidden) forgetAge();
    photo = file;
    setPortrait(undefined);
    offerFaces(thumbnails, (face) =>
      step("photo.studying", async () => {
        // Another photo may have opened since the click.
        if (photo === file) await choose(face);
      }),
    );
    if (thumbnails.length === 1) await choose(0);
    else showStudio();
  });
}

/** @param {number} face */
async function choose(face) {
  portrait = undefined;
  setPortrait(await client.call("choose", face, SCREEN_SIDE));
  showStudio();
  askForAge();
}

function showStudio() {
  document.body.classList.add("has-photo");
  studio.hidden = false;
}

/** @param {ImageData | undefined} picture */
function setPortrait(picture) {
  portrait = picture;
  showOriginal(picture);
  update();
}

function update() {
  saveButton.disabled = !currentAging();
  draw().catch(report);
}

const draw = latestOnly(async () => {
  const [aging, drawnFor] = [currentAging(), portrait];
  if (!aging || !drawnFor) return showEstimate(undefined);
  showWorking();
  const picture = await client.call("preview", aging);
  if (drawnFor === portrait) showEstimate({ picture, aging });
});

function save() {
  const [aging, savedFor] = [currentAging(), portrait];
  if (!aging || !savedFor) return;
  saveButton.disabled = true;
  saveButton.textContent = text("save.working");
  step(undefined, async () => {
    try {
      if (savedFor === portrait) download(await client.call("comparison", aging), text("save.file", { age: aging.to }));
    } finally {
      saveButton.disabled = !currentAging();
      saveButton.textContent = text("save.button");
    }
  });
}

await loadText();
element("page", HTMLElement).hidden = false;
onPhoto(open);
onAges(update);
onRetry(restart);
saveButton.addEventListener("click", save);
start({ device: askedDevice(), refetch: false });
