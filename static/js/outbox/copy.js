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

/** @param {string} start */
function waiting(start) {
  const keys = storedKeys().filter((key) => key.startsWith(start));
  return JSON.stringify(keys.sort().map((key) => [key, stored(key)]));
}

/** @param {string} copied */
function putBack(copied) {
  for (const [key, item] of JSON.parse(copied)) {
    // The outbox takes it up as it would one from another tab.
    if (!stored(key) && store(key, item)) dispatchEvent(new StorageEvent("storage", { key }));
  }
  return copied;
}

/** It holds each game's entries under the `start` of their keys. */
export async function openCopy() {
  const opening = indexedDB.open("scorekeeper outbox", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await outcome(opening);
  const copies = () => database.transaction(STORE).objectStore(STORE);
  return {
    /** @param {string} start */
    restore: async (start) => putBack((await outcome(copies().get(start))) ?? "[]"),
    restoreAll: async () => (await outcome(copies().getAll())).map(putBack),
    /** @param {string} start */
    async renew(start) {
      const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
      const [copied, place] = [waiting(start), transaction.objectStore(STORE)];
      if (copied === "[]") place.delete(start);
      else place.put(copied, start);
      // Now, since the page may be about to close.
      transaction.commit();
      await new Promise((ended) => {
        transaction.oncomplete = transaction.onabort = ended;
      });
    },
    close: () => database.close(),
  };
}

export async function keepCopyOfOutbox() {
  const { restore, renew } = await openCopy();
  let copied = await restore(prefix);

  function copy() {
    if (waiting(prefix) === copied) return;
    copied = waiting(prefix);
    renew(prefix).catch(console.error);
  }
  copy();
  document.addEventListener("queued", () =>
    copied === "[]" ? setTimeout(copy, GRACE_MS) : copy(),
  );
  document.addEventListener("visibilitychange", copy);
}
