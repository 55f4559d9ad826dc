/** The pocket edition's service worker: it is the server, and Python runs inside it. */

import { answer, isAwake, keptPage, playing, rehearse, wake } from "./app.js";
import {
  failedLately,
  firstPage,
  forgetOtherReleases,
  keptFile,
  noteFailure,
  report,
  storeRelease,
} from "./files.js";
import { inGame, site, worker } from "./site.js";
import { follow, stillThere } from "./streams.js";

const STREAM = "text/event-stream";

/** If any of this fails, the browser keeps the release that it had. */
async function install() {
  // The browser tries again at every page, and each try would start a second Python.
  if (worker.registration.active && (await failedLately())) throw new Error("It did not start");
  await storeRelease();
  try {
    await rehearse();
  } catch (fault) {
    report(fault, "start");
    await noteFailure();
    throw fault;
  }
}

async function activate() {
  await forgetOtherReleases();
  await worker.clients.claim();
}

/** A page of the old release asks this one, which is waiting. */
async function takeOver() {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const ours = pages.filter(({ url }) => url.startsWith(site));
  // Any other page might hold a game, or something half typed.
  if (ours.every(({ url }) => url === site) && !(await playing())) await worker.skipWaiting();
}

/** @param {FetchEvent} event */
async function respond(event) {
  const { request } = event;
  const opening = request.mode === "navigate";
  const address = new URL(request.url);
  // A static host has no page at any other address, so a link that is passed on leads here.
  const linked = opening && address.searchParams.get("open");
  if (linked && request.url.startsWith(`${site}?`)) return Response.redirect(site + linked, 303);
  if (request.method === "GET") {
    const kept = (await keptFile(address)) ?? (opening && !isAwake() && (await keptPage(address)));
    if (kept) return kept;
  }
  try {
    if (request.headers.get("Accept") === STREAM && inGame(request.url)) return await follow(event);
    return await answer(request, event);
  } catch (fault) {
    console.error(fault);
    return opening ? Response.redirect(`${firstPage}?trouble`, 303) : Response.error();
  }
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(site)) event.respondWith(respond(event));
});
// A visible page says so every few seconds, which also keeps the browser from stopping this.
worker.addEventListener("message", (event) => {
  if (event.data === "take over") event.waitUntil(takeOver());
  if (event.data === "visible") event.waitUntil(wake().then(() => stillThere(event)));
});
