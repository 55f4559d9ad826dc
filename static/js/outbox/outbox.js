/** Sends waiting entries one at a time, in order. It fires "queued" whenever they change. */

import { one } from "../core/dom.js";
import { catchUp, live, revision } from "../core/live.js";
import { fail, isPassing } from "../core/sending.js";
import { deliver, tabsOf } from "./delivery.js";
import { drop, dropReplaced, enqueue, isUnchanged, keep, queued } from "./queue.js";

const RETRY_MS = 2000;

/** @typedef {import("./queue.js").Item} Item */

/** @type {{item: Item, revision: number}[]} */
let confirmed = [];
let sending = false;
let timer = 0;
/** @type {import("../core/post.js").Reply | undefined} */
let lastFailure;

const board = live().dataset.game ?? "";
const tabs = tabsOf(board);

const changed = () => document.dispatchEvent(new Event("queued"));

/** The items that are up for sending. Only one that is early lets earlier hands past it. */
function front() {
  const items = [];
  for (const item of queued()) {
    if (item.hand >= (items.at(-1)?.hand ?? Number.POSITIVE_INFINITY)) continue;
    items.push(item);
    if (item.problem?.question !== "early") break;
  }
  return items;
}

/** The item that holds up the rest, and why, if it has been tried. */
export function holdUp() {
  const item = front().at(-1);
  return { item, why: item && (item.problem ?? lastFailure) };
}

/** What the page does not show yet, oldest first: saved a moment ago, or still waiting. */
export function unseen() {
  confirmed = confirmed.filter((saved) => saved.revision > revision());
  return [...confirmed.map((saved) => saved.item), ...queued()];
}

/** @type {(tap: import("./queue.js").Tap) => boolean} Whether it was taken. */
export function add(tap) {
  const taken = enqueue({ seen: Number(live().dataset.seq), ...tap });
  fail(taken ? "" : (one("#failure").dataset.unstored ?? ""));
  changed();
  // It is safe now. The next keys are drawn before it is sent.
  requestAnimationFrame(() => setTimeout(flush));
  return taken;
}

/**
 * Settle an item's problem, by changing the item or, with null, by dropping it.
 * @param {Item} item
 * @param {Partial<Item> | null} change
 */
export function settle(item, change) {
  if (change) keep({ ...item, ...change, problem: undefined });
  else drop(item);
  flush();
}

/**
 * A person has said which hand a questioned entry is for. The later hands that the phone counted
 * on from that one move with it. It fires "placed".
 * @param {Item} asked
 * @param {number} to
 */
export function place({ hand: from, problem, seen: was = 0 }, to) {
  const [items, seen] = [queued(), problem?.seq];
  const follows = (/** @type {Item} */ item) =>
    item.guessed || (problem?.moved && (item.seen ?? 0) <= was);
  const later = items.filter((item) => item.hand > from).sort((a, b) => a.hand - b.hand);
  const last = later.reduce(
    (end, item) => (item.hand === end + 1 && follows(item) ? item.hand : end),
    from,
  );
  for (const item of items.filter(({ hand }) => from <= hand && hand <= last)) {
    const hand = item.hand + to - from;
    const words = item.words.replace(String(item.hand), String(hand));
    // The numbers may have moved again further on, so then those hands are asked about too.
    const answered =
      item.hand === from ? { guessed: false, seen } : problem?.moved === 1 && { seen };
    keep({ ...item, ...answered, hand, words, problem: undefined });
  }
  document.dispatchEvent(new CustomEvent("placed", { detail: { from, to, seen } }));
  flush();
}

/**
 * Whoever names a hand, with the one before it in view, bears out the phone's guess for both.
 * @param {number} named
 */
export function bearOut(named) {
  for (const item of queued()) {
    if (item.guessed && [named - 1, named].includes(item.hand)) keep({ ...item, guessed: false });
  }
}

/** A question holds only for the game as it was, so every change puts it to the server again. */
function next() {
  dropReplaced();
  return front().find(({ problem }) => problem?.judgedAt !== revision());
}

/** @param {{item: Item, revision: number}} saved */
function confirm(saved) {
  confirmed.push(saved);
  catchUp(saved.revision);
}

/** @param {Item} item */
async function send(item) {
  const judgedAt = revision();
  const reply = await deliver(item, board, tabs);
  lastFailure = isPassing(reply) ? reply : undefined;
  if (reply.revision) {
    confirm({ item, revision: reply.revision });
  } else if (isUnchanged(item)) {
    keep({ ...item, problem: lastFailure ? undefined : { ...reply, judgedAt } });
  }
}

async function flush() {
  changed();
  if (sending) return;
  sending = true;
  clearTimeout(timer);
  for (let item = next(); item; item = lastFailure ? undefined : next()) {
    await send(item);
    changed();
  }
  if (lastFailure) timer = setTimeout(flush, RETRY_MS * (0.5 + Math.random()));
  if (!queued().length) lastFailure = undefined;
  sending = false;
  changed();
}

export function sendWaitingEntries() {
  document.addEventListener("connected", () => lastFailure && flush());
  document.addEventListener("updated", () => queued().length && flush());
  tabs.addEventListener("message", ({ data }) => {
    confirm(data);
    changed();
  });
  // The tab that took an entry may be closed before it has sent it.
  addEventListener("storage", ({ oldValue }) =>
    oldValue === null && !document.hidden ? flush() : changed(),
  );
  // A refusal may not outlast a reload: the page has a new token, or the phone has rejoined.
  for (const item of queued()) keep({ ...item, problem: undefined });
  flush();
}
