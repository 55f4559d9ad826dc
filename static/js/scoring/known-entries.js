/** What this phone knows of each hand: the page's sheet, with the entries it has yet to show. */

import { dataOf, fill, one } from "../core/dom.js";
import { live, revision } from "../core/live.js";
import { add, unseen } from "../outbox/outbox.js";
import { ABSENT, AWAY, isEntry, parse, SAT_OUT, wentOut } from "./codes.js";
import { forecast } from "./forecast.js";
import { handsFor } from "./which-hand.js";

const JUST_NOW_MS = 60_000;

/** @type {() => import("./forecast.js").Sheet} */
export const sheet = dataOf("#live", "sheet");

/** @type {() => import("./forecast.js").Keys} */
export const keys = dataOf("#live", "keys");

/** @type {() => {entries: import("./forecast.js").Own, doubtful?: number}} */
const own = dataOf("#live", "own");

/** @param {number} player */
export const seat = (player) => sheet().seats.find(({ id }) => id === player);

/** @type {[string, import("./forecast.js").Forecast] | undefined} */
let latest;
let recorded = { hand: 0, at: 0 };

export function game() {
  const waiting = unseen();
  const state = JSON.stringify([revision(), waiting]);
  if (latest?.[0] !== state) latest = [state, forecast(sheet(), own().entries, waiting)];
  return latest[1];
}

/**
 * Each entry's code by player, in seat order; "" for someone who is awaited.
 * @param {number} hand
 * @returns {Map<number, string>}
 */
export function entriesOf(hand) {
  const { row, open } = game();
  const entries = new Map();
  for (const { id } of sheet().seats) {
    const code = row(hand)[id] ?? ABSENT;
    // Once a hand counts, whoever was on a break has sat it out, which can be corrected.
    if (code === AWAY ? hand < open : code !== ABSENT)
      entries.set(id, code === AWAY ? SAT_OUT : code);
  }
  return entries;
}

/** @param {number} hand */
export const awaited = (hand) => [...entriesOf(hand)].filter(([, code]) => !code).map(([id]) => id);

/** Without points, a tick has the code for going out but says nothing of it. */
export const saysOut = (/** @type {string} */ code) => !sheet().ticks && wentOut(code);

/** @type {(total: number) => string} */
export const signed = (total) => String(total).replace("-", "−");

/** @param {number} player */
export const isMine = (player) => String(player) === live().dataset.me;

/**
 * @param {number} player
 * @param {boolean} out
 */
export function possibleHands(player, out) {
  const justNow = Date.now() - recorded.at < JUST_NOW_MS ? recorded.hand : undefined;
  const [{ ticks }, { doubtful }] = [sheet(), own()];
  const tap = { player, out, ticks, theirOwn: isMine(player), doubtful, justNow };
  return handsFor(game(), tap).filter((hand) => entriesOf(hand).has(player));
}

/**
 * The phase that a player is on, unless that hangs on a hand that is still incomplete.
 * @param {number} hand
 * @param {number} player
 */
export const stepOf = (hand, player) =>
  game().players.find(({ id }) => id === player)?.steps[hand - 1] ?? null;

/**
 * In any order, the phases that a player has from no other hand.
 * @param {number} hand
 * @param {number} player
 */
export function stepsOpen(hand, player) {
  const { row, own } = game();
  const last = Math.max(sheet().hands.length, ...Object.keys(own).map(Number));
  const others = [...Array(last).keys()].map((place) => place + 1).filter((n) => n !== hand);
  const taken = others.map((other) => parse(row(other)[player]).step);
  const steps = [...keys().steps.keys()].slice(seat(player)?.start[0]);
  return steps.filter((step) => !taken.includes(step));
}

/** @param {string} code */
export function mark(code) {
  if (saysOut(code)) return one("#pad").dataset.out ?? "";
  const { scored, made, points } = parse(code);
  if (!scored) return "–";
  return (made ? "✓" : "✗") + (sheet().ticks ? "" : ` ${points}`);
}

/** This phone's entries in the last hand that has any, with that hand's number. */
export function ownLatest() {
  const { row, own, open } = game();
  const begun = [open - 1, open, ...Object.keys(own).map(Number)].filter((n) =>
    row(n).some(isEntry),
  );
  const hand = Math.max(0, ...begun);
  const entries = Object.keys(own[hand] ?? {}).map((player) => [player, row(hand)[Number(player)]]);
  return { hand, entries: /** @type {Record<number, string>} */ (Object.fromEntries(entries)) };
}

/** @param {Omit<import("../outbox/queue.js").Tap, "words">} tap */
export function record(tap) {
  const texts = one("#pad").dataset;
  const parts = Object.entries(tap.entries).map(
    ([player, code]) => `${seat(Number(player))?.name} ${code ? mark(code) : texts.cleared}`,
  );
  recorded = { hand: tap.hand, at: Date.now() };
  const words = `${fill(texts.hand, { hand: tap.hand })}: ${parts.join(", ")}`;
  return add({ ...tap, words, terms: texts.terms });
}
