/** The cards in a player's hand: which are selected, and what a hint has marked. */

import { all, fill, one, say } from "../core/dom.js";

/**
 * A question to ask first, or "", and each move with its label.
 * @typedef {[question: string, moves: [move: string, label: string][]]} Place
 */

/** @type {string[]} */
let selected = [];
let picking = false;
/** @type {import("../core/post.js").Reply | undefined} */
let hint;

export const isPicking = () => picking;
export const selectedCards = () => all("#hand button").filter(({ id }) => selected.includes(id));

/**
 * Where the one selected card may go, as the server listed it.
 * @returns {Record<string, Place>}
 */
export const places = () => JSON.parse((!picking && selectedCards()[0]?.dataset.places) || "{}");

/**
 * @param {string} words
 * @param {typeof hint} [marks] The hint that they are from. It lasts as long as they do.
 */
export function advise(words, marks) {
  hint = marks;
  for (const advice of all("#advice")) say(advice, words);
  for (const hinted of all(".hinted")) hinted.classList.remove("hinted");
  document.body.classList.toggle("advising", Boolean(words));
}

/** Every update of the page wipes the marks, and brings back the usual lay-down. */
function paintHint() {
  if (!hint) return;
  for (const card of all(".suggested")) card.classList.remove("suggested");
  if (hint.html?.trim()) one("#lays").innerHTML = hint.html;
  for (const selector of hint.points ?? [])
    document.querySelector(selector)?.classList.add("hinted");
}

export function paintHand() {
  document.body.classList.toggle("picking", picking);
  if (!document.querySelector("#hand")) return;
  paintHint();
  const [card] = selectedCards();
  const open = places();
  const movable = Boolean(card) && !picking;
  for (const each of all("#hand button")) {
    each.setAttribute("aria-pressed", String(selected.includes(each.id)));
    // From a selected card, Tab goes straight to what can be done with it.
    each.tabIndex = movable && each !== card ? -1 : 0;
  }
  for (const place of all("[data-place]:not([data-move])")) {
    place.toggleAttribute("disabled", !open[place.dataset.place ?? ""]);
  }
  document.querySelector("#pick")?.setAttribute("aria-pressed", String(picking));
  one("#sort").hidden = movable;
  one("#nudges").hidden = !movable;
  const act = one("#act");
  const name = card?.querySelector(".unseen")?.textContent ?? "";
  say(act, open.discard ? fill(act.dataset.discard, { card: name }) : (act.dataset.idle ?? ""));
  const least = Number(all("#lays")[0]?.dataset.least);
  const canLay = least && (!picking || selected.length >= least);
  if (picking) advise(fill(one("#advice").dataset.picking, { picked: selected.length, least }));
  act.toggleAttribute("disabled", !open.discard && !canLay);
}

/** @param {HTMLElement} card */
export function toggle(card) {
  const others = picking ? selected.filter((id) => id !== card.id) : [];
  selected = selected.includes(card.id) ? others : [...others, card.id];
  const { needed = "" } = one("#advice").dataset;
  if (selectedCards()[0]?.matches(".suggested")) advise(needed);
  else if (one("#advice").textContent === needed) advise("");
  paintHand();
}

/** @param {HTMLElement[]} cards A drag selects its card, to light the places that take it. */
export function select(cards) {
  if (picking) return;
  selected = cards.map(({ id }) => id);
  if (one("#advice").textContent === one("#advice").dataset.needed) advise("");
  paintHand();
}

/** Start again, picking the cards of a lay-down or not. */
export function resetHand(pick = false) {
  picking = pick;
  selected = [];
  advise("");
  paintHand();
}
