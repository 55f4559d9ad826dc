/** What a secure context adds: offline pages, and a screen that stays awake during a game. */

const RENEW_MS = 1500;
let renewal = 0;
/** @type {Promise<WakeLockSentinel | undefined>} */
let lock = Promise.resolve(undefined);

async function keepThisGame() {
  (await navigator.serviceWorker.ready).active?.postMessage(location.pathname);
}

function keepOnceSettled() {
  clearTimeout(renewal);
  renewal = setTimeout(keepThisGame, RENEW_MS);
}

/** @param {WakeLockSentinel | undefined} held */
async function settleLock(held) {
  if (document.hidden || !document.querySelector("[data-awake]")) await held?.release();
  else if (held && !held.released) return held;
  // Safari refuses until there has been a tap, and any phone may when its battery is low.
  else return navigator.wakeLock?.request("screen").catch(() => undefined);
}

function stayAwake() {
  lock = lock.then(settleLock);
}

if ("serviceWorker" in navigator) {
  // Leaving the page or losing the connection fails this, and the next page then does it.
  const register = () => navigator.serviceWorker.register("/service-worker.js").catch(() => {});
  addEventListener("load", register);
  // Always: a worker that controls this page now may have started too late to see it arrive.
  addEventListener("load", keepThisGame);
  navigator.serviceWorker.addEventListener("controllerchange", keepThisGame);
  document.addEventListener("updated", keepOnceSettled);
}
// iOS sends no click for a tap on plain text, which is all that a big screen shows.
for (const chance of ["updated", "visibilitychange", "click", "pointerup"]) {
  document.addEventListener(chance, stayAwake);
}
stayAwake();
