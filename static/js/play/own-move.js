/** A player's own move sets off before the server has answered, and goes back if it is not made. */

import { all, one } from "../core/dom.js";
import { fly, ground, isStill, launch, spotOf } from "./air.js";
import { arrivals, groupsSpot, handSpot, pileSpot, readLog, restingSpot } from "./routes.js";
import { sound } from "./sounds.js";

/** @typedef {import("./air.js").Spot} Spot */

const OUT_MS = 320;
const BACK_MS = 260;
/** @type {Record<string, string>} What the log will call each move. */
const ACTIONS = {
  draw: "drew",
  take: "took",
  lay: "laid",
  hit: "hit",
  discard: "discarded",
  undo: "took_back",
};

/** @type {{action: string, player: string, from: HTMLElement[], cards: HTMLElement[]} | undefined} */
let early;

/** The cards on the table that Undo would take back. */
function lastPlayed() {
  const plays = [];
  for (const move of readLog()) {
    if (move.action === "took_back") plays.pop();
    else if (["laid", "hit"].includes(move.action)) plays.push(move);
  }
  return plays.slice(-1).flatMap((play) => arrivals(play, new Set()).flatMap((card) => card ?? []));
}

/** @type {(words: string[], player: string, n: number) => Spot} */
function heading([verb, , owner, group], player, n) {
  if (verb === "discard") return pileSpot("discard");
  if (verb === "hit") return spotOf(one(`[data-place="${owner}-${group}"] .face:last-child`));
  if (verb === "lay") {
    const slot = all(".slots i")[n];
    return slot ? spotOf(slot, slot.offsetWidth + 8) : groupsSpot(player);
  }
  const hand = handSpot(player);
  return { ...hand, y: hand.y - hand.width * 0.8 };
}

/**
 * Resolves once the move is on screen, so that nothing else holds up that frame.
 * @param {string} move
 * @param {HTMLElement[]} held The cards that it takes from the hand.
 * @param {Spot} [dropped] Where a drag let go of its card.
 */
export async function startMove(move, held, dropped) {
  const words = move.split(" ");
  const [action, player] = [ACTIONS[words[0]], one("#live").dataset.shown ?? ""];
  let from = held.map((card) => one(".face", card));
  if (action === "drew") from = all("#draw-pile .face");
  if (action === "took") from = all("#discards > :last-child");
  if (action === "took_back") from = lastPlayed();
  const legs = from.map((face, n) => [dropped ?? restingSpot(face), heading(words, player, n)]);
  const cards = legs.map(([start, end], n) => {
    const card = launch(action === "drew" ? undefined : from[n], start);
    // Until the server has taken the move, these are still hidden cards.
    card.classList.add("secret");
    fly(card, end, { duration: OUT_MS });
    return card;
  });
  early = { action, player, from, cards };
  paintMove();
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  sound(action);
}

/** Every update of the page puts back the cards that have left. */
export function paintMove() {
  if (early?.action !== "drew") for (const face of early?.from ?? []) face.classList.add("lifted");
}

/**
 * The copies that are in the air, if this is the move that they are for.
 * @param {import("./routes.js").Move} move
 */
export function claimMove({ action, player }) {
  if (action !== early?.action || player !== early.player) return undefined;
  const { cards } = early;
  early = undefined;
  for (const card of cards) card.classList.remove("secret");
  return cards;
}

/** The table has moved on, so whatever is left of the move has nothing to wait for. */
export function forgetMove() {
  for (const card of early?.cards ?? []) card.remove();
  early = undefined;
}

export function returnMove() {
  const { action, from = [], cards = [] } = early ?? {};
  early = undefined;
  for (const [n, card] of cards.entries()) returnCard(card, from[n], action === "drew");
}

/**
 * @param {HTMLElement} card In the air.
 * @param {HTMLElement} face The card on the page that it is a copy of.
 */
export async function returnCard(card, face, isBack = false) {
  const reached = ground(card);
  if (reached && face.isConnected && !isStill()) {
    const copy = launch(isBack ? undefined : card, reached);
    await fly(copy, restingSpot(face), { duration: BACK_MS });
    copy.remove();
  }
  if (!early?.from.includes(face)) face.classList.remove("lifted");
}
