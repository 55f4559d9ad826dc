/** The page's log of moves, and where on the table each move's cards come from and go. */

import { all, one } from "../core/dom.js";
import { spotOf } from "./air.js";

/**
 * @typedef {object} Move
 * @property {number} number
 * @property {string} action
 * @property {string} player
 * @property {string[]} cards
 * @property {string} [target] Whose group was hit, or who was skipped.
 * @property {string} [group]
 * @property {string} [under] What its card covers on the discard pile, or uncovers.
 * @property {HTMLElement[]} [underWay] Its cards, if they set off before the server answered.
 */

/** @type {Map<string, Element>} */
const faces = new Map();

/** @returns {Move[]} */
export function readLog() {
  for (const face of all("#faces > *")) {
    const card = face.dataset.face ?? "";
    if (!faces.has(card)) faces.set(card, /** @type {Element} */ (face.cloneNode(true)));
  }
  return all("#moves p").map(({ dataset }) => ({
    ...dataset,
    number: Number(dataset.number),
    action: dataset.action ?? "",
    player: dataset.player ?? "",
    cards: dataset.cards ? dataset.cards.split(" ") : [],
  }));
}

/** @param {string | undefined} card One that the whole table has seen. */
export const faceOf = (card) => faces.get(card ?? "");

/** @param {string | undefined} player */
export const seatOf = (player) => one(`[data-seat="${player}"]`);

/** @param {"draw" | "discard"} name */
export const pileSpot = (name) => spotOf(one(`#${name}-pile`));

/** The middle of a player's cards. */
export function handSpot(/** @type {string | undefined} */ player) {
  const fan = one("#hand, .backs", seatOf(player));
  const [card] = all(".face, .backs i", fan);
  return spotOf(fan, card?.offsetWidth ?? pileSpot("draw").width / 2);
}

/** The middle of a player's groups, or of the places for them. */
export function groupsSpot(/** @type {string | undefined} */ player) {
  return spotOf(one(".melds, .wants", seatOf(player)), pileSpot("draw").width / 2);
}

/** A card that a long group has folded away lies under its count. */
export function restingSpot(/** @type {HTMLElement} */ card) {
  return spotOf(card.offsetWidth ? card : (all(".more", card.parentElement ?? card)[0] ?? card));
}

/**
 * The cards on the page that a move put there, as far as they still are there.
 * @param {Move} move
 * @param {Set<Element>} claimed Those that later moves put there. It gains these.
 * @returns {(HTMLElement | undefined)[]}
 */
export function arrivals({ action, player, cards, target, group }, claimed) {
  /** @param {string} selector */
  const claim = (selector) => {
    const unclaimed = all(selector).filter((card) => !claimed.has(card));
    const card = unclaimed.pop();
    if (card) claimed.add(card);
    return card;
  };
  /** @param {(card: string) => string} selector */
  const each = (selector) =>
    [...cards]
      .reverse()
      .map((card) => claim(`[data-seat="${target ?? player}"] ${selector(card)}`))
      .reverse();
  if (action === "drew") return [claim(`[data-seat="${player}"] .drawn .face`)];
  if (action === "took")
    return each((card) => `:is(.drawn[data-card=${card}] .face, .took [data-face=${card}])`);
  if (action === "laid") return each((card) => `.meld [data-face=${card}]`);
  if (action === "hit") return each((card) => `[data-place$="-${group}"] [data-face=${card}]`);
  if (action === "took_back") return each((card) => `[data-card=${card}] .face`);
  return [];
}
