/** Gives the app one job at a time, and lets nothing out of it until what it wrote is durable. */

import { keepFile } from "./files.js";
import { plan } from "./plan.js";
import { startApp } from "./python.js";
import { site, storageName, worker } from "./site.js";
import { Overtaken, Storage } from "./storage.js";

// Taps come in bursts, and the pages are drawn after the last.
const SETTLE_MS = 400;

/** @typedef {import("./python.js").App} App */
/** @typedef {import("./python.js").Asked} Asked */
/** @typedef {import("./python.js").Reply} Reply */

const storage = new Storage(storageName);
/** It fires "changed" with the addresses of games, once their changes are durable. */
export const news = new EventTarget();

/** @type {App | undefined} */
let running;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
// How much the phone last refused to store, until it has had room for that again.
let refusedBytes = 0;
let readyAt = -1;

export const isAwake = () => Boolean(running);

/**
 * @template T
 * @param {(app: App) => T | Promise<T>} job
 */
function inTurn(job) {
  const done = queue.then(async () => {
    try {
      running ??= await start();
      return await job(running);
    } catch (fault) {
      running = undefined;
      throw fault;
    }
  });
  queue = done.catch(() => {});
  return done;
}

async function start() {
  const app = await startApp(storage);
  // A migration that finds no room stays in memory, so the games can still be read and downloaded.
  await saved(app);
  readyAt = -1;
  return app;
}

/**
 * Whether there was room.
 * @param {App} app
 */
async function saved({ disk }) {
  try {
    await disk.save();
    return true;
  } catch (fault) {
    if (fault instanceof Overtaken) throw fault;
    console.error(fault);
    refusedBytes = disk.unsavedBytes;
    return false;
  }
}

/** Asked first, since every write that is refused costs a new start of Python. */
async function hasRoom() {
  try {
    if (refusedBytes) await storage.tryRoom(refusedBytes);
    refusedBytes = 0;
  } catch {}
  return !refusedBytes;
}

/**
 * @template T
 * @param {App} app
 * @param {() => T} work
 * @returns {Promise<T | undefined>} Nothing, if what it wrote could not be saved.
 */
async function durably(app, work) {
  const before = app.disk.writes;
  const result = work();
  if (app.disk.writes === before) return result;
  if (!(await saved(app))) {
    // Its memory is now ahead of the phone's storage, so it must never answer again.
    running = undefined;
    return undefined;
  }
  tellOfChanges(app);
  return result;
}

/**
 * What a page writes by being looked at, such as a color, can wait in memory until there is room.
 * @type {(app: App, asked: Asked) => Promise<Reply>}
 */
async function look(app, asked) {
  const before = app.disk.writes;
  const reply = app.answer(asked);
  if (app.disk.writes === before) return reply;
  await saved(app);
  tellOfChanges(app);
  return reply;
}

/** @type {(app: App) => void} */
const tellOfChanges = (app) =>
  news.dispatchEvent(new CustomEvent("changed", { detail: app.changedGames() }));

/** The browser adds Accept-Language only on the way to the network. */
function languages() {
  return navigator.languages.map((tag, place) => `${tag};q=${(100 - place) / 100}`).join();
}

/** @type {(request: {method: string, url: string, headers: Iterable<[string, string]>}) => Asked} */
export const asking = ({ method, url, headers }) => ({
  method,
  url,
  headers: { ...Object.fromEntries(headers), "accept-language": languages() },
});

/** @param {string | URL} path */
const getting = (path) => asking({ method: "GET", url: new URL(path, site).href, headers: [] });

/** @param {Reply} reply */
export const response = ({ status, headers, body }) =>
  new Response(body.length ? body : null, { status, headers });

/** @type {(asked: Asked, body?: Uint8Array) => Promise<Reply>} */
export const ask = (asked, body) =>
  inTurn(async (app) => {
    if (asked.method !== "POST") return look(app, asked);
    if (!(await hasRoom())) return app.refuse(asked);
    return (await durably(app, () => app.answer(asked, body))) ?? app.refuse(asked);
  });

/** @type {(request: Request, event: ExtendableEvent) => Promise<Response>} */
export async function answer(request, event) {
  const reply = await ask(asking(request), new Uint8Array(await request.arrayBuffer()));
  event.waitUntil(getReady());
  return response(reply);
}

/** Moves computer players. Resolves to the seconds for which there is nothing more to do. */
export const step = () =>
  inTurn(async (app) => ((await hasRoom()) ? await durably(app, app.step) : undefined) ?? Infinity);

/** Why nothing can be saved, in the page's language. It is empty while there is room. */
export const trouble = (/** @type {Asked} */ { url, headers }) =>
  refusedBytes
    ? inTurn((app) => {
        const asked = { method: "GET", url, headers: { ...headers, accept: "application/json" } };
        return String(JSON.parse(new TextDecoder().decode(app.refuse(asked).body)).error);
      })
    : "";

export const wake = () => inTurn(() => {}).then(getReady);

/** @param {string} url */
const pageKey = (url) => `${plan.release} ${languages()} ${url}`;

/** A browser stops an idle worker, and Python with it. These pages will then show at once. */
async function getReady() {
  const version = running?.disk.version;
  if (version === readyAt) return;
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  await inTurn(async (app) => {
    if (app.disk.version !== version || version === readyAt) return;
    const { pages, playing } = app.outlook();
    /** @type {Map<string, unknown>} */
    const ready = new Map([["idle", !playing]]);
    for (const asked of pages.map(getting)) {
      const reply = await look(app, asked);
      if (reply.status === 200) ready.set(pageKey(asked.url), reply);
    }
    readyAt = app.disk.version;
    // Without them, pages only have to wait for Python.
    await storage.keepReady(readyAt, ready).catch(console.error);
  });
}

/** @param {URL} address */
export async function keptPage({ origin, pathname, search }) {
  const reply = await storage.ready(pageKey(origin + pathname + search)).catch(() => {});
  return reply && response(reply);
}

export const playing = async () => !(await storage.ready("idle"));

/** Proves that this release can open the family's games, on a copy that is never saved. */
export async function rehearse() {
  const app = await startApp(storage);
  for (const page of app.outlook().pages) {
    const { status } = app.answer(getting(page));
    if (status !== 200) throw new Error(`A page answered ${status}`);
  }
  const keep = (/** @type {string} */ file) =>
    keepFile(new URL(file, site), response(app.answer(getting(file))));
  await Promise.all(app.staticFiles().map(keep));
  // With no older release to write to the games meanwhile, this start can be the real one.
  if (!worker.registration.active) {
    await app.disk.save();
    running = app;
  }
}
