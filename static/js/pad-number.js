/** The pad's two ways to reach a number that has no key: counting cards, and typing it. */

import { all, fill, onClick, one, say } from "./dom.js";
import { keys, pad } from "./pad-view.js";

const field = /** @type {HTMLInputElement} */ (one("#pad-number"));

/** @type {number[]} */
let counted = [];

const sum = () => counted.reduce((total, card) => total + keys().cards[card], 0);

function drawCount() {
  say(one("#pad-sum"), String(sum()));
  say(one("#pad-cards"), fill(pad.dataset.counted, { cards: counted.length }));
  for (const [card, key] of all("[data-card]", pad).entries()) {
    const held = counted.filter((other) => other === card).length;
    say(one("small", key), `${held} × ${keys().cards[card]}`);
  }
  // With nothing counted, a stray tap would record that they went out.
  for (const button of all("[data-panel=count] [data-verdict], #pad-uncount")) {
    button.toggleAttribute("disabled", !counted.length);
  }
}

export function clearNumber() {
  counted = [];
  field.value = "";
  say(one("#pad-error"), "");
  drawCount();
}

/**
 * The points on this panel, or null once it has said what is wrong with them.
 * @param {string} panel
 */
export function readNumber(panel) {
  if (panel === "count") return sum();
  const [typed, { most }] = [field.value.normalize("NFKC").trim(), keys()];
  if (/^\d+$/.test(typed) && Number(typed) <= most) return Number(typed);
  say(one("#pad-error"), fill(typed ? pad.dataset.refused : pad.dataset.blank, { most }));
  return null;
}

onClick("#pad [data-card]", (key) => {
  if (sum() + keys().cards[Number(key.dataset.card)] <= keys().most) {
    counted.push(Number(key.dataset.card));
  }
  drawCount();
});
onClick("#pad-uncount", () => {
  counted.pop();
  drawCount();
});
onClick("#pad [data-digit]", ({ dataset: { digit } }) => {
  field.value = digit ? (field.value + digit).slice(0, 6) : field.value.slice(0, -1);
});
