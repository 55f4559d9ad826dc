/** The end of a hand: confetti, and the leftover cards counting up into the totals. */

import { all, fill, make, one } from "../core/dom.js";
import { ended, isStill, spotOf } from "./air.js";
import { sound } from "./sounds.js";

const PIECES = 20;
const CONFETTI_MS = 1700;
const CARD_MS = 170;
const SUITS = ["red", "blue", "yellow", "green"];

/** @param {{x: number, y: number}} from */
export function cheer({ x, y }) {
  for (let n = 0; n < PIECES; n++) {
    const piece = make("i");
    piece.className = `confetti ${SUITS[n % SUITS.length]}`;
    const [angle, reach] = [(n / PIECES) * 2 * Math.PI, 60 + 130 * Math.random()];
    const [dx, dy] = [Math.cos(angle) * reach, Math.sin(angle) * reach];
    /** @type {(out: number, fallen: number) => string} */
    const at = (out, fallen) =>
      `translate(${x + dx * out}px, ${y + dy * out + fallen}px) rotate(${dx * out * 3 + fallen}deg)`;
    one("#air").append(piece);
    const frames = [
      { transform: at(0, 0), easing: "ease-out" },
      { transform: at(1, -20), offset: 0.3, easing: "ease-in", opacity: 1 },
      { transform: at(1.3, 280), opacity: 0 },
    ];
    ended(piece.animate(frames, CONFETTI_MS)).then(() => piece.remove());
  }
}

/** @type {(row: HTMLElement, audible: boolean) => Promise<void>} */
async function countRow(row, audible) {
  const [added, total] = all("[data-points], [data-total]", row);
  if (!total) return;
  const earlier = Number(total.dataset.total) - Number(added.dataset.points);
  let points = 0;
  for (const card of all("[data-cost]", row)) {
    added.dataset.now = `+${points}`;
    total.dataset.now = fill(total.dataset.text, { points: earlier + points }).replace("-", "−");
    const transform = ["none", "translateY(-7px) scale(1.25)", "none"];
    await ended(card.animate({ transform }, CARD_MS));
    if (!added.dataset.points) break;
    points += Number(card.dataset.cost);
    if (audible) sound("counted");
  }
  delete added.dataset.now;
  delete total.dataset.now;
  total.animate({ scale: [1, 1.2, 1] }, 2 * CARD_MS);
}

export function countUp() {
  if (isStill()) return;
  all("#summary")[0]?.animate({ opacity: [0, 1] }, CARD_MS);
  for (const face of all(".outcome .portrait")) {
    face.animate({ scale: [0.4, 1.3, 1] }, 3 * CARD_MS);
    cheer(spotOf(face));
  }
  const rows = all(".left-over li");
  const sizes = rows.map((row) => all("[data-cost]", row).length);
  for (const [n, row] of rows.entries()) countRow(row, n === sizes.indexOf(Math.max(...sizes)));
}
