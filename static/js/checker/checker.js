/** Check my hand. A tapped card moves at once, and the server then says what it amounts to. */

import { fill, one } from "../core/dom.js";
import { answerTaps } from "../core/taps.js";

const hand = one("#hand");

export const check = answerTaps(one("#checker"), (verb, card, key) => {
  if (verb === "clear") hand.replaceChildren();
  if (verb === "remove") {
    if (key === document.activeElement) hand.focus({ preventScroll: true });
    key.remove();
  }
  if (verb === "add" && key.matches(".face")) {
    const held = /** @type {HTMLButtonElement} */ (key.cloneNode(true));
    const words = one(".unseen", held);
    held.value = `remove:${card}`;
    words.textContent = fill(hand.dataset.remove, { card: words.textContent ?? "" });
    hand.append(held);
  }
});

one("#phase").addEventListener("change", check);
