// The caseworkers' page: joins its parts.

import { element } from "../common/dom.js";
import { refusal, startSession, step } from "../common/session.js";
import { loadText } from "../common/text.js";
import { setUpCaseForm } from "./case-form.js";
import { onDrop } from "./dropping.js";
import { isOpen, openGallery, setUpGalleryFile } from "./gallery-file.js";
import { gather, setUpImport } from "./import.js";
import { offerReplay, replay } from "./journal.js";
import { setUpList } from "./list.js";
import { setUpResults } from "./results.js";
import { addFoundPhotos, setUpSearch } from "./search.js";
import { setUpViews, showView } from "./views.js";

await loadText("cases");
setUpViews();
setUpGalleryFile();
setUpImport();
setUpCaseForm();
setUpList();
setUpSearch();
setUpResults();
onDrop((dropped) =>
  step(undefined, async () => {
    const placed = await dropped.catch(() => Promise.reject(refusal("gallery-unreadable")));
    const files = placed.map(([, file]) => file);
    const onlyPhotos = placed.every(([path, file]) => !path.includes("/") && file.type.startsWith("image/"));
    if (!isOpen()) return files[0] && openGallery(files[0]);
    if (onlyPhotos && !element("search", HTMLElement).hidden) return addFoundPhotos(files);
    showView("add");
    gather(placed);
  }),
);
element("page", HTMLElement).hidden = false;
startSession({ stopped: offerReplay, restore: replay, fellBack: "recovery-fell-back" });
