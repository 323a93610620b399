// The poster's form.

/** @import { Notice, Paper } from "../worker/bindings.js" */
import { download, element } from "../common/dom.js";
import { Failure } from "../common/failure.js";
import { LANGUAGES } from "../common/language-list.js";
import { Latest } from "../common/latest.js";
import { ask } from "../common/session.js";
import { text } from "../common/text.js";
import { today } from "../common/today.js";
import { say } from "../common/words.js";
import { knownBirth } from "./birth.js";
import { withLook } from "./estimate.js";

const PREVIEW_WIDTH = 900;

const section = element("poster", HTMLElement);
const opener = element("make-poster", HTMLButtonElement);
const problem = element("poster-problem", HTMLElement);
const preview = element("poster-preview", HTMLCanvasElement);
const language = element("poster-language", HTMLSelectElement);
const [since, ageNow] = [element("missing-since", HTMLInputElement), element("age-now", HTMLInputElement)];

/** Lasts until the poster changes, so that a preview is never shown of an earlier one. */
const edition = new Latest();

export function setUpPoster() {
  const own = document.documentElement.lang;
  for (const { tag, name } of LANGUAGES) {
    language.add(Object.assign(new Option(name, tag, tag === own, tag === own), { lang: tag }));
  }
  since.max = today();
  opener.addEventListener("click", () => {
    section.hidden = false;
    section.focus();
  });
  for (const event of ["input", "outdated"]) {
    section.addEventListener(event, () => {
      edition.renew();
      preview.hidden = true;
    });
  }
  offer("preview-poster", undefined, showPreview);
  offer("save-a4", "a4", (file) => download(file, `${text("poster-file")}-a4.pdf`));
  offer("save-letter", "letter", (file) => download(file, `${text("poster-file")}-letter.pdf`));
  offer("save-jpeg", undefined, (file) => download(file, `${text("poster-file")}.jpg`));
}

/** Forgets all that was typed. */
export function closePoster() {
  section.hidden = true;
  section.querySelector("form")?.reset();
  for (const field of section.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  problem.textContent = "";
  preview.width = 0;
}

/**
 * @param {string} id of a button
 * @param {Paper | undefined} paper nothing for a picture
 * @param {(file: Blob, madeOf: AbortSignal) => void | Promise<void>} use
 */
function offer(id, paper, use) {
  const button = element(id, HTMLButtonElement);
  button.addEventListener("click", () => {
    const madeOf = edition.signal;
    withLook(button, async (look) => {
      const notice = await readNotice();
      if (!notice) return;
      try {
        await use(await ask("poster", look, { notice, born: knownBirth(), paper, language: language.value }), madeOf);
      } catch (thrown) {
        const failure = Failure.from(thrown);
        if (failure.code !== "refused") throw thrown;
        say(problem, failure.words);
      }
    });
  });
}

/** @returns {Promise<Notice | undefined>} nothing, once a field's fault has been pointed out */
async function readNotice() {
  const value = (/** @type {string} */ id) => element(id, HTMLInputElement).value.trim();
  const written = value("age-now");
  const age = (await ask("readAges", { age: written })).inPhoto;
  const checks = /** @type {const} */ ([
    [ageNow, written === "" || age !== undefined, "poster-bad-age"],
    [since, since.validity.valid, "poster-bad-date"],
    [element("call", HTMLInputElement), value("call") !== "", "poster-needs-call"],
  ]);
  for (const [field, sound] of checks) field.setAttribute("aria-invalid", String(!sound));
  const fault = checks.find(([, sound]) => !sound);
  problem.textContent = fault ? text(fault[2]) : "";
  if (fault) return void fault[0].focus();
  return {
    name: value("name"),
    case: value("case"),
    missing_from: value("missing-from"),
    marks: value("marks"),
    call: value("call"),
    missing_since: since.value || undefined,
    age_now: age,
  };
}

/**
 * @param {Blob} file
 * @param {AbortSignal} madeOf
 */
async function showPreview(file, madeOf) {
  const bitmap = await createImageBitmap(file, { resizeWidth: PREVIEW_WIDTH, resizeQuality: "high" });
  Object.assign(preview, { width: bitmap.width, height: bitmap.height, hidden: madeOf.aborted });
  preview.getContext("2d")?.drawImage(bitmap, 0, 0);
  bitmap.close();
  preview.scrollIntoView({ block: "nearest" });
}
