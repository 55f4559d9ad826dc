/** Entries that this phone has taken but the server has not confirmed. They survive a reload. */

/**
 * @typedef {object} Item
 * @property {string} key Its place in storage, which is also its place in the queue.
 * @property {string} id The server acts on an id once, however often it arrives.
 * @property {number} hand
 * @property {Record<number, string>} entries
 * @property {Record<number, string>} expected
 * @property {boolean} sure
 * @property {string} words
 * @property {import("./post.js").Reply} [problem]
 */

const prefix = `waiting:${location.pathname.split("/")[2]}:`;

/** One key for each, so that two tabs never overwrite each other's. */
export function queued() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix))
    .sort()
    .map((key) => /** @type {Item} */ (JSON.parse(localStorage.getItem(key) ?? "null")))
    .filter(Boolean);
}

/** crypto.randomUUID is missing over plain http. */
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** A key after every other, even if the clock has been set back. */
export function nextKey() {
  const last = Number.parseInt(queued().at(-1)?.key.slice(prefix.length) ?? "0", 10);
  return `${prefix}${String(Math.max(Date.now(), last + 1)).padStart(15, "0")}:${newId()}`;
}

/** @param {Item} item */
export const keep = (item) => localStorage.setItem(item.key, JSON.stringify(item));

/** @param {Item} item */
export const drop = (item) => localStorage.removeItem(item.key);
