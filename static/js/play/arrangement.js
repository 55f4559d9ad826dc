/** The order of the cards in a hand. The phone remembers it by keys that name no card. */

import { all, fill, one, say } from "../core/dom.js";
import { store, stored } from "../core/stored.js";
import { EASING, isStill } from "./air.js";

const SLIDE_MS = 220;
// Every seat of a phone that is passed round, in two games.
const HANDS_KEPT = 12;

let byColor = stored("sort") === "color";
/** @type {string[][]} */
let arrangements = (stored("arrangements") ?? "").split("\n").map((line) => line.split(" "));

/** @param {ParentNode} [page] */
export const heldCards = (page) => all("#hand button", page);
const keyOf = (/** @type {HTMLElement} */ card) => card.dataset.key ?? "";
const arrangementOf = (/** @type {HTMLElement[]} */ cards) =>
  arrangements.find((keys) => cards.some((card) => keys.includes(keyOf(card))));

/** @param {string[][]} kept */
function keep(kept) {
  arrangements = kept;
  store("arrangements", kept.map((keys) => keys.join(" ")).join("\n"));
}

/** @param {HTMLElement[]} order Empty to go back to sorting. */
function remember(order) {
  const old = arrangementOf(heldCards());
  const others = arrangements.filter((keys) => keys !== old);
  keep([...(order.length ? [order.map(keyOf)] : []), ...others].slice(0, HANDS_KEPT));
}

/**
 * Put a page's hand in order. In one that was arranged, new cards go on the right.
 * @param {ParentNode} page
 */
export function arrange(page) {
  const cards = heldCards(page);
  const keys = arrangementOf(cards) ?? [];
  /** @param {HTMLElement} card */
  const rank = (card) =>
    keys.indexOf(keyOf(card)) + 1 || 99 + Number(card.dataset[byColor ? "byColor" : "byNumber"]);
  page.querySelector("#hand")?.replaceChildren(...cards.sort((a, b) => rank(a) - rank(b)));
}

/** Notes where the cards are, and returns a function that slides them from there. */
export function slideFromHere() {
  const places = () =>
    new Map(heldCards().map((card) => [keyOf(card), card.getBoundingClientRect()]));
  const before = places();
  return () => {
    if (isStill() || !before.size) return;
    const cards = heldCards();
    const after = places();
    for (const card of cards) {
      const [was, is] = [before.get(keyOf(card)), after.get(keyOf(card))];
      if (!was || !is || (was.x === is.x && was.y === is.y)) continue;
      // The face slides and its button does not, so that a tap lands where it was aimed.
      const translate = [`${was.x - is.x}px ${was.y - is.y}px`, "0 0"];
      one(".face", card).animate({ translate }, { duration: SLIDE_MS, easing: EASING });
    }
  };
}

/** An arranged hand is sorted as it last was, and a sorted one the other way. */
export function sort() {
  const slide = slideFromHere();
  if (arrangementOf(heldCards())) remember([]);
  else byColor = !byColor;
  store("sort", byColor ? "color" : "number");
  arrange(document);
  slide();
}

/**
 * The others move round the card, so that it keeps the focus or the finger that is on it.
 * @param {HTMLElement} card
 * @param {number} place
 */
export function moveTo(card, place) {
  const cards = heldCards();
  const from = cards.indexOf(card);
  if (place === from || !cards[place]) return;
  const slide = slideFromHere();
  if (place > from) card.before(...cards.slice(from + 1, place + 1));
  else card.after(...cards.slice(place, from));
  remember(heldCards());
  slide();
  const [status, name] = [one("#arranged"), one(".unseen", card).textContent ?? ""];
  say(status, fill(status.dataset.text, { card: name, place: place + 1, count: cards.length }));
}

/**
 * Returns a function that puts the card back here, and leaves a sorted hand sorted.
 * @param {HTMLElement} card
 */
export function holdPlace(card) {
  const [place, before] = [heldCards().indexOf(card), arrangements];
  return () => {
    if (arrangements === before) return;
    moveTo(card, place);
    keep(before);
  };
}

/** @type {(card: HTMLElement, step: number) => void} */
export const nudge = (card, step) => moveTo(card, heldCards().indexOf(card) + step);

/**
 * The buttons of the cards that a move plays. Of twins the server always takes the last, so one
 * that was chosen changes places with that, which nobody can see.
 * @param {string[]} names
 * @param {HTMLElement[]} chosen
 */
export function leaving(names, chosen) {
  const order = heldCards();
  /** @type {HTMLElement[]} */
  const gone = [];
  const wanted = new Set(chosen.map((card) => order.indexOf(card)));
  for (const name of names) {
    const twins = order.filter((card) => card.dataset.card === name && !gone.includes(card));
    const last = twins.sort((a, b) => a.id.localeCompare(b.id)).at(-1);
    if (!last) continue;
    const meant = [last, ...twins].find((card) => wanted.has(order.indexOf(card))) ?? last;
    const [here, there] = [order.indexOf(meant), order.indexOf(last)];
    [order[here], order[there]] = [last, meant];
    gone.push(last);
  }
  if (heldCards().some((card, place) => card !== order[place])) one("#hand").append(...order);
  if (arrangementOf(order)) remember(order);
  return gone;
}
