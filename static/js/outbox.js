/** Sends waiting entries one at a time, in order. It fires "queued" whenever they change. */

import { catchUp, live, revision } from "./live.js";
import { post } from "./post.js";
import { drop, keep, newId, nextKey, queued } from "./queue.js";

const RETRY_MS = 2000;

/** @typedef {import("./queue.js").Item} Item */

/** @type {{item: Item, revision: number}[]} */
let confirmed = [];
let sending = false;
let timer = 0;
/** @type {import("./post.js").Reply | undefined} */
let lastFailure;

const changed = () => document.dispatchEvent(new Event("queued"));

/** Why the first item is still here, if it has been tried. */
export const holdUp = () => queued()[0]?.problem ?? lastFailure;

/** What the page does not show yet, oldest first: saved a moment ago, or still waiting. */
export function unseen() {
  confirmed = confirmed.filter((saved) => saved.revision > revision());
  return [...confirmed.map((saved) => saved.item), ...queued()];
}

/** @param {Omit<Item, "key" | "id">} tap */
export function add(tap) {
  const [first] = queued();
  const players = (/** @type {typeof tap} */ item) => Object.keys(item.entries).join();
  // A new answer for a questioned entry takes its place, since later hands depend on it.
  const replaced = first?.problem && first.hand === tap.hand && players(first) === players(tap);
  const place = replaced ? { key: first.key, expected: first.expected } : { key: nextKey() };
  keep({ ...tap, ...place, id: newId() });
  changed();
  // It is safe now. The next keys are drawn before it is sent.
  requestAnimationFrame(() => setTimeout(flush));
}

/**
 * Settle the first item's problem, by changing the item or, with null, by dropping it.
 * @param {Partial<Item> | null} change
 */
export function settle(change) {
  const [first] = queued();
  if (first && change) keep({ ...first, ...change, problem: undefined });
  else if (first) drop(first);
  flush();
}

export async function flush() {
  changed();
  if (sending) return;
  sending = true;
  clearTimeout(timer);
  for (let [item] = queued(); item && !item.problem; [item] = queued()) {
    const { id, hand, entries, expected, sure } = item;
    const body = JSON.stringify({ id, hand, entries, expected, sure });
    const reply = await post(`${live().dataset.game}entries`, body);
    lastFailure = reply.status === 0 || reply.status >= 500 ? reply : undefined;
    if (lastFailure) {
      timer = setTimeout(flush, RETRY_MS * (0.5 + Math.random()));
      break;
    }
    if (reply.revision) {
      confirmed.push({ item, revision: reply.revision });
      drop(item);
      catchUp(reply.revision);
    } else if (queued()[0]?.id === id) {
      keep({ ...item, problem: reply });
    }
    changed();
  }
  sending = false;
  changed();
}

export function sendWaitingEntries() {
  document.addEventListener("connected", () => lastFailure && flush());
  addEventListener("storage", changed);
  // A refusal may not outlast a reload: the page has a new token, or the phone has rejoined.
  settle({});
}
