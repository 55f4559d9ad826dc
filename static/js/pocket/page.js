/** Every page of the pocket edition: keeps its worker awake, and lets a new release in. */

import "../core/awake.js";
import "./downloads.js";
import { root } from "../core/site.js";
import { store } from "../core/stored.js";
import { wordTimesAgain } from "./ago.js";
import { askToKeepGames } from "./keeping.js";

const BEAT_MS = 8000;
const UPDATE_MS = 3_600_000;

const workers = navigator.serviceWorker;

/** This starts Python, keeps the worker alive, and gives a live stream its heartbeat. */
function beat() {
  workers.controller?.postMessage("visible");
}

/** @param {() => void} act */
function whileVisible(act) {
  const ifVisible = () => document.hidden || act();
  ifVisible();
  document.addEventListener("visibilitychange", ifVisible);
  setInterval(ifVisible, BEAT_MS);
}

/** @type {(registration: ServiceWorkerRegistration, askedAt: number) => void} */
function lookForReleases(registration, askedAt) {
  whileVisible(() => {
    if (Math.abs(Date.now() - askedAt) < UPDATE_MS) return;
    askedAt = Date.now();
    // With no signal this fails, and the release that is here goes on working.
    registration.update().catch(() => {});
  });
}

/**
 * The new worker decides whether the family is between games, which can change at any time.
 * @param {ServiceWorkerRegistration} registration
 */
function offerTakeOver(registration) {
  const offer = () => registration.waiting?.postMessage("take over");
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  whileVisible(offer);
}

const atHome = () => Boolean(document.querySelector("[data-home]"));

whileVisible(wordTimesAgain);
askToKeepGames();
// For the first page, which cannot ask Python.
store(`language:${root}`, document.documentElement.lang);
workers.addEventListener("controllerchange", () => atHome() && location.reload());
// Python's start keeps the worker from answering, so the page's own files come first.
addEventListener("load", async () => {
  whileVisible(beat);
  const registration = await workers.ready;
  lookForReleases(registration, atHome() ? 0 : Date.now());
  if (atHome()) offerTakeOver(registration);
});
