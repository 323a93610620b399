// The caseworkers' page: joins its parts.

import { setUpClearing } from "../common/clearing.js";
import { element } from "../common/dom.js";
import { setUpLanguages } from "../common/languages.js";
import { refusal, startSession, step } from "../common/session.js";
import { setUpCaseForm } from "./case-form.js";
import { isOpen } from "./desk.js";
import { setUpDraftList } from "./draft-list.js";
import { setUpDraft } from "./draft.js";
import { onDrop } from "./dropping.js";
import { resumeEdit } from "./editor.js";
import { openGallery, setUpGalleryFile } from "./gallery-file.js";
import { SHEET, gather, setUpImport } from "./import.js";
import { offerReplay, replay } from "./journal.js";
import { setUpList } from "./list.js";
import { choosePeople, setUpPeople } from "./people.js";
import { setUpPosters } from "./posters.js";
import { setUpResults } from "./results.js";
import { setUpSaving } from "./saving.js";
import { setUpSearch, startSearch } from "./search.js";
import { setUpSending } from "./sending.js";
import { setUpUnsaved } from "./unsaved.js";
import { setUpViews, showView } from "./views.js";

await setUpLanguages("page", "cases");
setUpClearing();
setUpViews();
setUpGalleryFile();
setUpUnsaved();
setUpSaving();
setUpDraft();
setUpDraftList();
setUpImport();
setUpCaseForm();
setUpList();
setUpPosters();
setUpSending();
setUpSearch();
setUpResults();
setUpPeople();
onDrop((dropped) =>
  step(undefined, async () => {
    const placed = await dropped.catch(() => Promise.reject(refusal("gallery-unreadable")));
    const files = placed.map(([, file]) => file);
    const onlyPhotos = placed.every(([path]) => !path.includes("/") && !SHEET.test(path));
    if (!isOpen()) return files[0] && openGallery(files[0]);
    if (onlyPhotos && !element("search", HTMLElement).hidden) return startSearch(files);
    if (!element("people", HTMLElement).hidden) return choosePeople(placed);
    showView("add");
    gather(placed);
  }),
);
element("page", HTMLElement).hidden = false;
startSession({
  forCases: true,
  stopped: offerReplay,
  restore: () => replay().then(() => resumeEdit()),
  fellBack: "recovery-fell-back",
});
