/** Downloads a release in small parts, so that an interrupted download carries on, and keeps it. */

import { plan } from "./plan.js";
import { site, storageName } from "./site.js";

const AT_ONCE = 3;
const RETRY_MS = 24 * 3600 * 1000;
const FAILED_AT = new URL("failed-at", site);
// Named by their content, so that releases share whatever has not changed.
const PACKS = `${storageName}:packs`;
const RELEASE = `${storageName}:${plan.release}`;

export const firstPage = `${site}index.html`;

/** @typedef {import("./plan.js").Pack} Pack */

const progress = new BroadcastChannel(storageName);

/** @param {BufferSource} bytes */
async function fingerprint(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest.slice(0, 10)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {Cache} cache
 * @param {string} part
 * @param {(bytes: number) => void} arrived
 */
async function fetchPart(cache, part, arrived) {
  const address = `${site}parts/${part}.bin`;
  const { body } = (await cache.match(address)) ?? (await fetch(address, { cache: "no-store" }));
  /** @type {Transformer<Uint8Array, Uint8Array>} */
  const counter = {
    transform(chunk, onwards) {
      arrived(chunk.length);
      onwards.enqueue(chunk);
    },
  };
  const bytes = await new Response(body?.pipeThrough(new TransformStream(counter))).arrayBuffer();
  // A host's error page, or a hotel's sign-in page, can come with any status.
  if ((await fingerprint(bytes)) !== part) throw new Error(`${address} did not arrive whole`);
  await cache.put(address, new Response(bytes));
  return bytes;
}

/**
 * The parts are gzipped, since a host need not compress. They are kept unpacked, to start sooner.
 * @param {Pack} pack
 * @param {(bytes: number) => void} arrived
 */
async function storePack({ name, parts, size, type }, arrived) {
  const cache = await caches.open(PACKS);
  if (await cache.match(site + name)) return arrived(size);
  /** @type {ArrayBuffer[]} */
  const fetched = [];
  const queue = parts.entries();
  async function fetchInTurn() {
    for (const [place, part] of queue) fetched[place] = await fetchPart(cache, part, arrived);
  }
  await Promise.all(Array.from({ length: AT_ONCE }, fetchInTurn));
  const unpacked = new Blob(fetched).stream().pipeThrough(new DecompressionStream("gzip"));
  const whole = await new Response(unpacked).arrayBuffer();
  await cache.put(site + name, new Response(whole, { headers: { "Content-Type": type } }));
  for (const part of parts) await cache.delete(`${site}parts/${part}.bin`);
}

export async function storeRelease() {
  const packs = Object.values(plan.packs);
  const total = packs.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  try {
    const cache = await caches.open(RELEASE);
    for (const page of [firstPage, `${site}licenses.txt`]) {
      const response = await fetch(page, { cache: "no-cache" });
      if (!response.ok) throw new Error(`${page} answered ${response.status}`);
      // Some hosts redirect index.html to its folder, and a page may not come from a redirect.
      await cache.put(page, new Response(response.body, response));
    }
    for (const pack of packs) {
      await storePack(pack, (bytes) => {
        done += bytes;
        progress.postMessage({ done, total });
      });
    }
  } catch (fault) {
    report(fault, "download");
    throw fault;
  }
}

/**
 * Tells the first page why this release could not be installed.
 * @param {unknown} fault
 * @param {"download" | "start"} stage
 */
export function report(fault, stage) {
  const refused = fault instanceof Error && /Quota|Security/.test(fault.name);
  progress.postMessage({ failed: refused ? "storage" : stage, detail: String(fault) });
}

export const noteFailure = () => keepFile(FAILED_AT, new Response(String(Date.now())));

export async function failedLately() {
  const at = Number(await (await keptFile(FAILED_AT))?.text());
  return Math.abs(Date.now() - at) < RETRY_MS;
}

/**
 * A browser that is short of room may have thrown it away, and then it is fetched again.
 * @param {Pack} pack
 */
export async function openPack(pack) {
  await storePack(pack, () => {});
  return /** @type {Response} */ (await caches.match(site + pack.name, { cacheName: PACKS }));
}

/** As on a server, a static file is found under any release's fingerprint. */
const fileKey = (/** @type {URL} */ { origin, pathname }) =>
  site + (origin + pathname).slice(site.length).replace(/^static\/\w+\//, "static/");

/** @param {URL} address */
export const keptFile = (address) => caches.match(fileKey(address), { cacheName: RELEASE });

/** @type {(address: URL, response: Response) => Promise<void>} */
export const keepFile = async (address, response) =>
  (await caches.open(RELEASE)).put(fileKey(address), response);

export async function forgetOtherReleases() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${storageName}:`) && ![PACKS, RELEASE].includes(name))
      await caches.delete(name);
  }
  const cache = await caches.open(PACKS);
  const needed = Object.values(plan.packs).map(({ name }) => site + name);
  for (const { url } of await cache.keys()) if (!needed.includes(url)) await cache.delete(url);
}
