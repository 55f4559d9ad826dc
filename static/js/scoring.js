/** The board and the sheet, for a phone that may enter scores. */

import "./game.js";
import { all, fill, one, onTap, say } from "./dom.js";
import { awaited, entriesOf, mark, openHand, seat, wentOut } from "./hands.js";
import { live } from "./live.js";
import { unseen } from "./outbox.js";
import { ask } from "./pad.js";

/** Each row's button follows the hand that is being entered, saved yet or not. */
function paintBoard() {
  const rows = all("[data-row]");
  if (!rows.length) return;
  const [hand, texts] = [openHand(), one("#pad").dataset];
  const entries = entriesOf(hand);
  const nobodyOut = ![...entries.values()].some(wentOut);
  say(one("#stage"), fill(texts.hand, { hand }));
  for (const button of rows) {
    const player = Number(button.dataset.row);
    const [code, name] = [entries.get(player) ?? "", seat(player)?.name ?? ""];
    const goesOut = nobodyOut && !code;
    button.toggleAttribute("data-goes-out", goesOut);
    button.classList.toggle("entered", Boolean(code));
    say(button, code ? mark(code) : ((goesOut ? texts.rowOut : texts.rowPoints) ?? ""));
    const label = fill(goesOut ? texts.wentOut : texts.points, { name });
    button.setAttribute("aria-label", code ? `${label}: ${mark(code)}` : label);
  }
}

function paintSheet() {
  for (const { hand, entries } of unseen()) {
    for (const [player, code] of Object.entries(entries)) {
      for (const shown of all(`[data-cell="${hand}-${player}"] b`)) say(shown, mark(code));
    }
  }
}

/**
 * These buttons lead to a plain form where there is no JavaScript.
 * @param {string} selector
 * @param {(button: HTMLElement) => void} open
 */
function opensPad(selector, open) {
  onTap(selector, (button, tap) => {
    tap.preventDefault();
    open(button);
  });
}

opensPad("[data-row]", (button) => {
  const { row, goesOut } = button.dataset;
  ask(openHand(), Number(row), {
    only: row === live().dataset.me,
    code: goesOut === "" ? "m0" : "",
  });
});
opensPad("#my-points", () => ask(openHand(), Number(live().dataset.me), { only: true }));
opensPad("#continue", () => ask(openHand(), awaited(openHand())[0], {}));
opensPad("[data-cell]", (cell) => {
  const [hand, player] = (cell.dataset.cell ?? "").split("-").map(Number);
  ask(hand, player, { only: hand < openHand() || String(player) === live().dataset.me });
});
for (const paint of [paintBoard, paintSheet]) {
  document.addEventListener("updated", paint);
  document.addEventListener("queued", paint);
  paint();
}
