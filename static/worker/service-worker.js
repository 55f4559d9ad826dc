/** Keeps the home page, the reference and recent boards for when there is no connection. */

const worker =
  /** @type {ServiceWorkerGlobalScope & {plan: {release: string, files: string[], pages: string[]}}} */ (
    /** @type {unknown} */ (self)
  );
const { release, files, pages } = worker.plan;
// Never the digital table, whose page holds a player's cards.
const GAME_PAGE = /^\/g\/[\w-]+\/(sheet|phases)?$/;
const MOST_GAME_PAGES = 30;
const PATIENCE_MS = 4000;

/** @param {Request | string} request */
async function fetchAndKeep(request) {
  const response = await fetch(request);
  const path = new URL(typeof request === "string" ? request : request.url, location.href).pathname;
  const cache = await caches.open(release);
  if (response.ok && !response.redirected) await cache.put(path, response.clone());
  else if ([403, 404].includes(response.status)) await cache.delete(path, { ignoreVary: true });
  for (const old of (await gamePages(cache)).slice(0, -MOST_GAME_PAGES)) await cache.delete(old);
  return response;
}

/** @param {Cache} cache */
async function gamePages(cache) {
  return (await cache.keys()).filter(({ url }) => GAME_PAGE.test(new URL(url).pathname));
}

/** The network first, since a kept page is out of date; but bad Wi-Fi can hang for minutes. */
async function freshOrKept(/** @type {Request} */ request) {
  const fresh = fetchAndKeep(request);
  const kept = await caches.match(request.url, { ignoreVary: true, ignoreSearch: true });
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  const usable = fresh.then((response) => (response.status >= 500 ? kept : response));
  return Promise.race([usable.catch(() => kept), late]);
}

async function install() {
  await (await caches.open(release)).addAll([...files, ...pages]);
  // An old release's pages point at its files, so they are fetched afresh and not copied.
  for (const name of (await caches.keys()).filter((other) => other !== release)) {
    const kept = await gamePages(await caches.open(name));
    await Promise.allSettled(kept.map(({ url }) => fetchAndKeep(url)));
  }
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name !== release) await caches.delete(name);
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
// A page that has changed in place asks for its kept copy to be renewed.
worker.addEventListener("message", (event) => {
  if (GAME_PAGE.test(event.data)) {
    event.waitUntil(Promise.allSettled([event.data, "/"].map(fetchAndKeep)));
  }
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  if (files.includes(path)) {
    event.respondWith(
      caches.match(path, { ignoreVary: true }).then((kept) => kept ?? fetch(request)),
    );
  } else if (request.mode === "navigate" && (pages.includes(path) || GAME_PAGE.test(path))) {
    event.respondWith(freshOrKept(request));
  }
});
