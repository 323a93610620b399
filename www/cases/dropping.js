// Files and folders dropped on the page.

/** @typedef {[path: string, file: File]} PlacedFile */

/** @param {(files: Promise<PlacedFile[]>) => void} listener */
export function onDrop(listener) {
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.remove("dragging");
    if (document.querySelector("dialog[open]")) return;
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    listener(filesIn(entries));
  });
}

/**
 * @param {FileSystemEntry[]} entries
 * @returns {Promise<PlacedFile[]>}
 */
async function filesIn(entries) {
  const found = entries.map(async (entry) => {
    if (entry.isDirectory) return filesIn(await children(/** @type {FileSystemDirectoryEntry} */ (entry)));
    /** @type {File} */
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [/** @type {PlacedFile} */ ([entry.fullPath.slice(1), file])];
  });
  return (await Promise.all(found)).flat();
}

/**
 * @param {FileSystemDirectoryEntry} folder
 * @returns {Promise<FileSystemEntry[]>}
 */
async function children(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const all = [];
  // Each read gives only a batch.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return all;
    all.push(...batch);
  }
}
