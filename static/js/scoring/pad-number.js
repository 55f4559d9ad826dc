/** The pad's two ways to reach a number that has no key: counting cards, and typing it. */

import { all, fill, one, say } from "../core/dom.js";
import { keys } from "./known-entries.js";

export const field = () => /** @type {HTMLInputElement} */ (one("#pad-number"));

const texts = one("#pad").dataset;

/** @param {number[]} counted */
export const sum = (counted) => counted.reduce((total, card) => total + keys().cards[card], 0);

/** @param {import("./pad.js").Asking} asking */
export function drawNumber({ counted, typed }) {
  if (field().value !== typed) field().value = typed;
  if (!typed) say(one("#pad-error"), "");
  say(one("#pad-sum"), String(sum(counted)));
  say(one("#pad-cards"), fill(texts.counted, { cards: counted.length }));
  for (const [card, key] of all("#pad [data-card]").entries()) {
    const held = counted.filter((other) => other === card).length;
    say(one("small", key), `${held} × ${keys().cards[card]}`);
  }
  // With nothing counted, a stray tap would record that they went out.
  for (const button of all("[data-panel=count] [data-verdict], #pad-uncount")) {
    button.toggleAttribute("disabled", !counted.length);
  }
}

/** The points that were typed, or null once the pad has said what is wrong with them. */
export function typedPoints() {
  const [typed, { most }] = [field().value.normalize("NFKC").trim(), keys()];
  if (/^\d+$/.test(typed) && Number(typed) <= most) return Number(typed);
  say(one("#pad-error"), fill(typed ? texts.refused : texts.blank, { most }));
  return null;
}
