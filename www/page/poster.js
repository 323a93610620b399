// The poster's form.

/** @import { Words } from "../common/words.js" */
/** @import { Format, Notice } from "../worker/bindings.js" */
import { download, element, part } from "../common/dom.js";
import { LANGUAGES } from "../common/language-list.js";
import { Latest } from "../common/latest.js";
import { PictureField } from "../common/picture-field.js";
import { ask } from "../common/session.js";
import { phrase, text } from "../common/text.js";
import { today } from "../common/today.js";
import { say } from "../common/words.js";
import { returnToToday, setUpAgeNow, writtenAges } from "./age-now.js";
import { withLook } from "./estimate.js";

const PREVIEW_WIDTH = 900;
/** @type {[Format, string][]} Each with the end of its file's name. */
const FORMATS = [
  ["a4", "-a4.pdf"],
  ["letter", "-letter.pdf"],
  ["message", ".jpg"],
  ["square", "-square.jpg"],
  ["tall", "-tall.jpg"],
];

const section = element("poster", HTMLElement);
const form = part(section, "form", HTMLFormElement);
const problem = element("poster-problem", HTMLElement);
const preview = element("poster-preview", HTMLCanvasElement);
const language = element("poster-language", HTMLSelectElement);
const since = element("missing-since", HTMLInputElement);

/** Lasts until the poster changes, so that a preview is never shown of an earlier one. */
const edition = new Latest();
/** @type {Record<"logo" | "impression", PictureField>} */
let pictures;

export function setUpPoster() {
  const own = document.documentElement.lang;
  for (const { tag, name } of LANGUAGES) {
    language.add(Object.assign(new Option(name, tag, tag === own, tag === own), { lang: tag }));
  }
  pictures = { logo: new PictureField("logo"), impression: new PictureField("impression") };
  since.max = today();
  setUpAgeNow();
  element("make-poster", HTMLElement).addEventListener("click", () => {
    returnToToday();
    section.hidden = false;
    section.focus();
  });
  for (const event of ["input", "outdated"]) {
    section.addEventListener(event, () => {
      edition.renew();
      preview.hidden = true;
    });
  }
  offer("preview-poster", "message", showPreview);
  for (const [format, ending] of FORMATS) {
    offer(`save-${format}`, format, (file) => download(file, text("poster-file") + ending));
  }
}

/** Forgets all that was typed. */
export function closePoster() {
  section.hidden = true;
  form.reset();
  showFault(undefined, "");
  preview.width = 0;
}

/**
 * @param {string} id of a button
 * @param {Format} format
 * @param {(file: Blob, madeOf: AbortSignal) => void | Promise<void>} use
 */
function offer(id, format, use) {
  const button = element(id, HTMLButtonElement);
  button.addEventListener("click", () =>
    withLook(button, async (look) => {
      // A half-typed date has no value, and would be left off silently.
      if (!since.validity.valid) return showFault(since.name, phrase("poster-bad-date"));
      returnToToday();
      const [madeOf, artwork] = [edition.signal, { logo: pictures.logo.file, impression: pictures.impression.file }];
      const order = { notice: typedNotice(), ...writtenAges(), format, language: language.value };
      const reading = await ask("readPoster", order);
      if ("refusal" in reading) return showFault(reading.field, reading.refusal);
      showFault(undefined, "");
      await use(await ask("poster", { ...look, aging: { ...look.aging, to: reading.target } }, order, artwork), madeOf);
    }),
  );
}

/** @returns {Notice} */
function typedNotice() {
  return Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== ""));
}

/**
 * Says it under its field, where a phone shows both.
 * @param {string | undefined} name the field's
 * @param {Words} words
 */
function showFault(name, words) {
  const fields = [...form.querySelectorAll("input")];
  for (const field of fields) field.ariaInvalid = field.name === name ? "true" : null;
  const faulty = fields.find((field) => field.name === name);
  faulty?.after(problem);
  faulty?.closest("details")?.toggleAttribute("open", true);
  say(problem, words);
  faulty?.focus();
  faulty?.parentElement?.scrollIntoView({ block: "center" });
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
