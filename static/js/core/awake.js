/** Keeps the screen awake during a game, in a secure context. */

/** @type {Promise<WakeLockSentinel | undefined>} */
let lock = Promise.resolve(undefined);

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

// iOS sends no click for a tap on plain text, which is all that a big screen shows.
for (const chance of ["updated", "visibilitychange", "click", "pointerup"]) {
  document.addEventListener(chance, stayAwake);
}
stayAwake();
