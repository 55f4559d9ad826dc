/** Keeps the home page, the reference and recent games' tabs for when there is no connection. */

const worker =
  /** @type {ServiceWorkerGlobalScope & {plan: {release: string, files: string[], pages: string[], offline: string}}} */ (
    /** @type {unknown} */ (self)
  );
const { release, files, pages, offline } = worker.plan;
const root = new URL(worker.registration.scope).pathname;
// Other sites may share this origin, and so its caches. No path holds a space.
const OURS = `scorekeeper-pages ${root} `;
const CACHE = OURS + release;
// Never the digital table, whose page holds a player's cards.
const TABS = ["", "sheet", "phases", "more"];
const MOST_GAME_PAGES = 10 * TABS.length;
const PATIENCE_MS = 4000;

/** @param {Request | string} asked */
const pathOf = (asked) =>
  new URL(typeof asked === "string" ? asked : asked.url, location.href).pathname;

/** The tabs of the game that a path belongs to, if any. */
function tabsBeside(/** @type {string} */ path) {
  const game = path.startsWith(root) && path.slice(root.length).match(/^g\/[\w-]+\//)?.[0];
  return game ? TABS.map((tab) => root + game + tab) : [];
}

const isTab = (/** @type {string} */ path) => tabsBeside(path).includes(path);

/** @param {string} path */
const kept = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

/** @param {Cache} cache */
async function gamePages(cache) {
  return (await cache.keys()).map(({ url }) => pathOf(url)).filter(isTab);
}

/**
 * A phone loses a game's pages with the game. Any other page can be refused to one that has it,
 * such as a paper game's Sheet, so the board decides.
 * @param {Request | string} request
 */
async function fetchOrForget(request) {
  const response = await fetch(request);
  const path = pathOf(request);
  const tabs = tabsBeside(path);
  if (!tabs.length || ![403, 404].includes(response.status)) return response;
  const asking = { method: "HEAD", signal: AbortSignal.timeout(PATIENCE_MS) };
  const board = path === tabs[0] ? response : await fetch(tabs[0], asking).catch(() => response);
  const cache = await caches.open(CACHE);
  for (const page of board.ok ? [path] : tabs) await cache.delete(page, { ignoreVary: true });
  return response;
}

/** @param {Request | string} request */
async function fetchAndKeep(request) {
  const response = await fetchOrForget(request);
  const path = pathOf(request);
  const cache = await caches.open(CACHE);
  // A phone whose storage is full cannot keep the page, but can still show it.
  if (response.ok && !response.redirected) await cache.put(path, response.clone()).catch(() => {});
  const oldest = (await gamePages(cache)).slice(0, -MOST_GAME_PAGES);
  for (const page of oldest) await cache.delete(page, { ignoreVary: true });
  return response;
}

/** @param {Promise<Response>} fresh */
async function orOfflinePage(fresh) {
  const response = await fresh.catch(() => Response.error());
  // A proxy answers with these while the server behind it is away.
  const away = response.type === "error" || [502, 504].includes(response.status);
  return (away && (await kept(offline))) || response;
}

/** The network first, since a kept page is out of date; but bad Wi-Fi can hang for minutes. */
async function freshOrKept(/** @type {FetchEvent} */ event) {
  const fresh = fetchAndKeep(event.request);
  // A late answer is still kept, and before the next release clears this one away.
  event.waitUntil(fresh.catch(() => {}));
  const copy = await kept(pathOf(event.request.url));
  if (!copy) return orOfflinePage(fresh);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
  const usable = fresh.then((response) => (response.status >= 500 ? copy : response));
  return Promise.race([usable.catch(() => copy), late]);
}

/** The digital table changes with every move, so only a tab renews what is already kept. */
async function keepGame(/** @type {string} */ path) {
  const tabs = tabsBeside(path);
  if (!tabs.length) return;
  const renew = async (/** @type {string} */ page) =>
    (isTab(path) || !(await kept(page))) && fetchAndKeep(page);
  await Promise.allSettled([...tabs, root, offline].map(renew));
}

/** Release 0.1.0 ran at the root alone, and named its cache after the folder of its files. */
const isUnmarked = async (/** @type {string} */ name) =>
  root === "/" && caches.match(`/static/${name}/icons/icon.svg`, { cacheName: name });

async function otherReleases() {
  const found = [];
  for (const name of await caches.keys()) {
    if (name !== CACHE && (name.startsWith(OURS) || (await isUnmarked(name)))) found.push(name);
  }
  return found;
}

async function install() {
  await (await caches.open(CACHE)).addAll([...files, ...pages, offline]);
  // An old release's pages point at its files, so they are fetched afresh and not copied.
  for (const name of await otherReleases()) {
    await Promise.allSettled((await gamePages(await caches.open(name))).map(fetchAndKeep));
  }
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await otherReleases()) await caches.delete(name);
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
// A page sends its path when it opens, and when it has changed in place.
worker.addEventListener("message", (event) => event.waitUntil(keepGame(event.data)));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request.url);
  if (request.method !== "GET") return;
  if (files.includes(path)) {
    event.respondWith(kept(path).then((copy) => copy ?? fetch(request)));
  } else if (request.mode === "navigate") {
    const keeps = pages.includes(path) || isTab(path);
    event.respondWith(keeps ? freshOrKept(event) : orOfflinePage(fetchOrForget(request)));
  }
});
