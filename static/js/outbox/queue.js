/** Entries that this phone has taken but the server has not confirmed. They survive a reload. */

import { gameAddress } from "../core/site.js";
import { store, stored, storedKeys } from "../core/stored.js";

/**
 * @typedef {object} Tap
 * @property {number} hand
 * @property {Record<number, string>} entries Codes by player. "" takes back this phone's own.
 * @property {Record<number, string>} expected What the person saw there, for each player.
 * @property {boolean} sure
 * @property {boolean} [ticked] A list of ticks, each of which holds without the others.
 * @property {boolean} [guessed] No person has said that this is the hand.
 * @property {number} [seen] The last event that the page showed when the keys were opened.
 * @property {number} [at] When that was.
 * @property {string} [terms] Names the rules that its keys were for.
 * @property {string} words
 *
 * @typedef {object} Place
 * @property {string} key Its place in storage, which is also its place in the queue.
 * @property {string} id The server acts on an id once, however often it arrives.
 * @property {import("../core/post.js").Reply & {judgedAt: number}} [problem] At that revision.
 *
 * @typedef {Tap & Place} Item
 */

/** @param {string | undefined} game */
export const prefixOf = (game) => `waiting:${game}:`;
export const prefix = prefixOf(gameAddress);

/** @param {string} key */
export const gameOf = (key) => key.match(/^waiting:([\w-]+):/)?.[1];

/** @type {Map<string, string>} Questions and answers for which there was no room, by key. */
const unstored = new Map();

const written = (/** @type {string} */ key) => stored(key) && (unstored.get(key) ?? stored(key));

/** One key for each, so that two tabs never overwrite each other's. */
export function queued(start = prefix) {
  return storedKeys()
    .filter((key) => key.startsWith(start))
    .sort()
    .map((key) => /** @type {Item} */ (JSON.parse(written(key) ?? "null")))
    .filter(Boolean);
}

/** crypto.randomUUID is missing over plain http. */
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * A change to an entry that is stored. If it is lost, the server only asks its question again.
 * @param {Item} item
 */
export function keep(item) {
  if (store(item.key, JSON.stringify(item))) unstored.delete(item.key);
  else unstored.set(item.key, JSON.stringify(item));
}

/** @param {Item} item */
export const isUnchanged = (item) => written(item.key) === JSON.stringify(item);

/** @param {Item} item */
export const drop = (item) => localStorage.removeItem(item.key);

/** @type {(tap: Tap, hand: number, player: string) => boolean} */
const enters = (tap, hand, player) => tap.hand === hand && player in tap.entries;

/** @type {(tap: Tap) => boolean} Whether the phone stored it. */
export function enqueue(tap) {
  const items = queued();
  const players = Object.keys(tap.entries);
  // A second thought goes right behind the first, since later hands depend on the outcome.
  const amended = items.filter((item) => players.some((p) => enters(item, tap.hand, p))).at(-1);
  // Any other goes last, even if the clock has been set back.
  const last = Number.parseInt(items.at(-1)?.key.slice(prefix.length) ?? "0", 10);
  const place = amended?.key ?? prefix + String(Math.max(Date.now(), last + 1)).padStart(15, "0");
  const id = newId();
  const key = `${place}:${id}`;
  return store(key, JSON.stringify({ ...tap, id, key }));
}

/** Nobody is asked about an entry that a later one replaces. That one answers for it. */
export function dropReplaced() {
  const items = queued();
  for (const [place, item] of items.entries()) {
    for (const key of item.problem ? Object.keys(item.entries) : []) {
      const [player, { hand, guessed, seen, at }] = [Number(key), item];
      const heir = items
        .slice(place + 1)
        .find((later) => later.key.startsWith(item.key) && enters(later, hand, key));
      if (!heir) continue;
      heir.expected[player] = item.expected[player];
      keep(Object.assign(heir, { guessed, seen, at }));
      delete item.entries[player];
      item.problem = undefined;
      (Object.keys(item.entries).length ? keep : drop)(item);
    }
  }
}

/** What waits once second thoughts are counted: each with what was there before the first. */
export function outstanding() {
  const items = queued();
  return items.flatMap((item) => {
    const chains = Object.keys(item.entries)
      .map((player) => ({
        player,
        chain: items.filter((other) => enters(other, item.hand, player)),
      }))
      .filter(({ chain }) => chain.at(-1) === item);
    const before = chains.map(({ player, chain }) => [player, chain[0].expected[+player] ?? ""]);
    const changes = before.some(([player, code]) => item.entries[+player] !== code);
    return changes || item.problem ? [{ item, before: Object.fromEntries(before) }] : [];
  });
}
