/** What this phone knows of each hand: the page's entries, with those it has yet to show. */

import { dataOf, one } from "./dom.js";
import { live } from "./live.js";
import { add, unseen } from "./outbox.js";

/**
 * @typedef {object} Seat A player, as they stand in the server's open hand.
 * @property {number} id
 * @property {string} name
 * @property {string} short
 * @property {string} entry
 * @property {number | null} step
 * @property {number[]} needs
 * @property {boolean} plays In the open hand.
 * @property {boolean} stays For the hands after it.
 */

/** @type {() => Seat[]} */
export const seats = dataOf("#live", "seats");

/** @param {number} player */
export const seat = (player) => seats().find(({ id }) => id === player);

const serversHand = () => Number(live().dataset.openHand);

/** @type {(hand: number, player: number) => HTMLElement | null} */
const cell = (hand, player) => document.querySelector(`[data-cell="${hand}-${player}"]`);

/** @param {string} code */
export const wentOut = (code) => /^m0(@|$)/.test(code);

/**
 * Each entry's code by player, in seat order; "" for someone who is awaited.
 * @param {number} hand
 * @returns {Map<number, string>}
 */
export function entriesOf(hand, ahead = unseen()) {
  const entries = new Map();
  for (const { id, entry, plays, stays } of seats()) {
    const written = cell(hand, id)?.dataset.entry;
    if (hand === serversHand() && (plays || entry)) entries.set(id, entry);
    else if (hand > serversHand() ? stays : written) entries.set(id, written ?? "");
  }
  for (const item of ahead.filter((waiting) => waiting.hand === hand)) {
    for (const [player, code] of Object.entries(item.entries)) entries.set(Number(player), code);
  }
  return entries;
}

/** @param {number} hand */
export const awaited = (hand) => [...entriesOf(hand)].filter(([, code]) => !code).map(([id]) => id);

/** With the connection down, this runs ahead of the server's. */
export function openHand() {
  const ahead = unseen();
  let hand = Math.min(serversHand(), ...ahead.map((item) => item.hand));
  const full = () => [...entriesOf(hand, ahead).values()].every(Boolean);
  while (full() && (hand < serversHand() || ahead.some((item) => item.hand === hand))) hand += 1;
  return hand;
}

/**
 * The phase that a player is on, where the server has said.
 * @param {number} hand
 * @param {number} player
 */
export function stepOf(hand, player) {
  if (hand === serversHand()) return seat(player)?.step ?? null;
  const step = cell(hand, player)?.dataset.step;
  return step ? Number(step) : null;
}

/**
 * In any order, the phases to offer: those still needed, and any that this entry already names.
 * @param {number} hand
 * @param {number} player
 */
export function stepsOpen(hand, player) {
  const named = (/** @type {number} */ number) =>
    Number(entriesOf(number).get(player)?.split("@")[1]);
  const others = [serversHand(), ...unseen().map((item) => item.hand)].filter((n) => n !== hand);
  const taken = others.map(named);
  const steps = new Set([...(seat(player)?.needs ?? []), named(hand)]);
  return [...steps].filter((step) => step >= 0 && !taken.includes(step)).sort((a, b) => a - b);
}

/** @param {string} code */
export function mark(code) {
  if (wentOut(code)) return one("#pad").dataset.out ?? "";
  if (code === "s" || !code) return "–";
  return `${code[0] === "m" ? "✓" : "✗"} ${Number.parseInt(code.slice(1), 10)}`;
}

/**
 * @param {number} hand
 * @param {Record<number, string>} entries
 * @param {Record<number, string>} expected What the person saw there, for each player.
 * @param {boolean} sure
 */
export function record(hand, entries, expected, sure) {
  const texts = one("#pad").dataset;
  const parts = Object.entries(entries).map(
    ([player, code]) => `${seat(Number(player))?.name} ${code ? mark(code) : texts.cleared}`,
  );
  const words = `${texts.hand?.replace("{hand}", String(hand))}: ${parts.join(", ")}`;
  add({ hand, entries, expected, sure, words });
}
