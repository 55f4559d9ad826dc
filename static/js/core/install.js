/** What a secure context adds: offline pages, and a screen that stays awake during a game. */

import "./awake.js";

import { root } from "./site.js";

const RENEW_MS = 1500;
let renewal = 0;

async function keepThisGame() {
  // Not `ready`, which settles for good on another site's worker if that one is above this path.
  (await navigator.serviceWorker.getRegistration())?.active?.postMessage(location.pathname);
}

function keepOnceSettled() {
  clearTimeout(renewal);
  renewal = setTimeout(keepThisGame, RENEW_MS);
}

if ("serviceWorker" in navigator) {
  // Leaving the page or losing the connection fails this, and the next page then does it.
  const register = () =>
    navigator.serviceWorker.register(`${root}service-worker.js`).catch(() => {});
  addEventListener("load", register);
  // Always: a worker that controls this page now may have started too late to see it arrive.
  addEventListener("load", keepThisGame);
  navigator.serviceWorker.addEventListener("controllerchange", keepThisGame);
  document.addEventListener("updated", keepOnceSettled);
}
