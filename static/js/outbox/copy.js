/**
 * Entries wait in localStorage, and a browser that is killed loses the last seconds of that.
 * So they are copied to IndexedDB. One that comes back twice is saved once.
 */

import { store, stored, storedKeys } from "../core/stored.js";
import { prefix } from "./queue.js";

// Most entries have been saved by then, and need no copy.
const GRACE_MS = 100;
const STORE = "entries";

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function waiting() {
  const keys = storedKeys().filter((key) => key.startsWith(prefix));
  return JSON.stringify(keys.sort().map((key) => [key, stored(key)]));
}

export async function keepCopyOfOutbox() {
  const opening = indexedDB.open("scorekeeper outbox", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await outcome(opening);
  let copied = (await outcome(database.transaction(STORE).objectStore(STORE).get(prefix))) ?? "[]";
  for (const [key, item] of JSON.parse(copied)) {
    // The outbox takes it up as it would one from another tab.
    if (!stored(key) && store(key, item)) dispatchEvent(new StorageEvent("storage", { key }));
  }

  function copy() {
    if (waiting() === copied) return;
    copied = waiting();
    const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
    if (copied === "[]") transaction.objectStore(STORE).delete(prefix);
    else transaction.objectStore(STORE).put(copied, prefix);
    // Now, since the page may be about to close.
    transaction.commit();
  }
  copy();
  document.addEventListener("queued", () =>
    copied === "[]" ? setTimeout(copy, GRACE_MS) : copy(),
  );
  document.addEventListener("visibilitychange", copy);
}
