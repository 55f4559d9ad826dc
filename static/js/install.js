/** What a secure context adds: offline pages, and a screen that stays awake during a game. */

const RENEW_MS = 1500;
let renewal = 0;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

async function keepThisGame() {
  (await navigator.serviceWorker.ready).active?.postMessage(location.pathname);
}

function keepOnceSettled() {
  clearTimeout(renewal);
  renewal = setTimeout(keepThisGame, RENEW_MS);
}

function stayAwake() {
  const wanted = !document.hidden && document.querySelector("[data-awake]");
  // A phone that is low on battery refuses, and that is its right.
  if (wanted) lock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}

if ("serviceWorker" in navigator) {
  addEventListener("load", () => navigator.serviceWorker.register("/service-worker.js"));
  // Always: a worker that controls this page now may have started too late to see it arrive.
  addEventListener("load", keepThisGame);
  navigator.serviceWorker.addEventListener("controllerchange", keepThisGame);
  document.addEventListener("updated", keepOnceSettled);
}
for (const change of ["updated", "visibilitychange"]) document.addEventListener(change, stayAwake);
stayAwake();
