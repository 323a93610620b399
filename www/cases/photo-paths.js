// Finds the photos that a sheet names among the files that the user chose. A browser tells only part of each path.

/**
 * A path gets the file at that place beside the sheet, or else the one file whose path ends most like it.
 * No file goes to two different paths, as that would put a child's face in another's case.
 * @template T
 * @param {string[]} wanted
 * @param {Map<string, T>} files by path
 * @param {string} sheetPath
 * @returns {(T | "missing" | "ambiguous")[]}
 */
export function findPhotos(wanted, files, sheetPath) {
  /** @type {Map<string, T[]>} A whole path starts with a slash. */
  const byEnding = new Map();
  for (const [path, file] of files) {
    for (const ending of [`/${parts(path).join("/")}`, ...endings(path)]) append(byEnding, ending, file);
  }

  /** @type {Map<T, { path: string, closeness: number }[]>} */
  const claims = new Map();
  /** @type {Map<string, T | "ambiguous">} */
  const outcomes = new Map();
  const paths = wanted.map((path) => parts(`${sheetPath}/../${path}`).join("/"));
  for (const path of new Set(paths)) {
    const ending = [`/${path}`, ...endings(path)].find((candidate) => byEnding.has(candidate));
    if (ending === undefined) continue;
    const [file, ...others] = byEnding.get(ending) ?? [];
    outcomes.set(path, "ambiguous");
    const closeness = ending.startsWith("/") ? Infinity : ending.length;
    if (file !== undefined && others.length === 0) append(claims, file, { path, closeness });
  }
  for (const [file, claimants] of claims) {
    const [best, second] = claimants.sort((a, b) => b.closeness - a.closeness);
    if (best && best.closeness !== second?.closeness) outcomes.set(best.path, file);
  }
  return paths.map((path) => outcomes.get(path) ?? "missing");
}

/**
 * @param {string} path
 * @returns {string[]} without `.` and `..`, and alike in letter case and in the coding of accents
 */
function parts(path) {
  /** @type {string[]} */
  const kept = [];
  for (const part of path.normalize().toLowerCase().split("/")) {
    if (part === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (part !== "" && part !== ".") kept.push(part);
  }
  return kept;
}

/**
 * @param {string} path
 * @returns {string[]} longest first
 */
function endings(path) {
  return parts(path).map((_, start, all) => all.slice(start).join("/"));
}

/**
 * @template K, V
 * @param {Map<K, V[]>} lists
 * @param {K} key
 * @param {V} value
 */
function append(lists, key, value) {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
