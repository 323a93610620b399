// Keeps one whole release of the site, and answers from it alone. A newer release is checked and stored beside it,
// and takes over only once every tab of the old one has closed, so that no page mixes the two.

/**
 * `cargo xtask site` puts the release here: its name, and each file's checksum.
 * @type {{ name: string, files: Record<string, string> }}
 */
const RELEASE = JSON.parse("{}");

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = scope.registration.scope;
const PAGES = `${SITE} ${RELEASE.name}`;
/** Named after their content, so releases share them. worker/assets.js stores the ones that it downloads. */
const ASSETS = `${SITE} assets`;

scope.addEventListener("install", (event) => event.waitUntil(storeRelease()));
scope.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));

// A first visit comes under this worker at once, unless the host changed release while the page was loading.
scope.addEventListener("message", (event) => {
  if (event.data === RELEASE.name) event.waitUntil(scope.clients.claim());
});

scope.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method !== "GET" || !(origin + pathname).startsWith(SITE)) return;
  const path = (origin + pathname).slice(SITE.length) || "index.html";
  // Some hosts drop the extension from a page's address.
  const file = [path, `${path}.html`].find((name) => Object.hasOwn(RELEASE.files, name));
  if (file && !file.endsWith(".bin")) event.respondWith(stored(file));
});

async function storeRelease() {
  const assets = await (await caches.open(ASSETS)).keys();
  const usesGpu = assets.some(({ url }) => url.startsWith(`${SITE}assets/gpu-`));
  const files = Object.keys(RELEASE.files).filter((file) => usesGpu || !file.startsWith("assets/gpu-"));
  await Promise.all(files.map(stored));
}

async function dropOtherReleases() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${SITE} `) && !name.startsWith(PAGES) && name !== ASSETS) await caches.delete(name);
  }
  const assets = await caches.open(ASSETS);
  for (const request of await assets.keys()) {
    if (!Object.hasOwn(RELEASE.files, request.url.slice(SITE.length))) await assets.delete(request);
  }
}

/**
 * This release's copy of a file, fetched and stored first if it is missing. Any other content is refused.
 * @param {string} file
 * @returns {Promise<Response>}
 */
async function stored(file) {
  const [address, cacheName] = [SITE + file, file.startsWith("assets/") ? ASSETS : PAGES];
  const kept = await caches.match(address, { cacheName });
  if (kept) return kept;
  const fetched = await fetch(address, { cache: "no-cache" });
  const bytes = await fetched.arrayBuffer();
  if ((await checksum(bytes)) !== RELEASE.files[file]) throw new Error(`${file} is not of release ${RELEASE.name}`);
  // A copy, as a browser will not open a page from a response that was redirected.
  const response = new Response(bytes, { headers: fetched.headers });
  // After "Remove the offline copy", open tabs still come here, and must not bring it back.
  if (scope.registration.installing || (await caches.has(cacheName))) {
    await (await caches.open(cacheName)).put(address, response.clone());
  }
  return response;
}

/**
 * @param {ArrayBuffer} bytes
 * @returns {Promise<string>} the start of their SHA-256, as xtask writes it
 */
async function checksum(bytes) {
  const start = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 8);
  return [...start].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
