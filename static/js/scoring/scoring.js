/** The board and the sheet, for a phone that may enter scores. */

import "../game/game.js";
import { onClick, one } from "../core/dom.js";
import { live } from "../core/live.js";
import { unseen } from "../outbox/outbox.js";
import { cheer } from "./board.js";
import { drawButtons, drawStandings } from "./board-view.js";
import { UNTICKED, WENT_OUT } from "./codes.js";
import {
  awaited,
  game,
  isMine,
  ownLatest,
  possibleHands,
  record,
  saysOut,
} from "./known-entries.js";
import { ask } from "./pad.js";
import { drawSheet } from "./sheet-view.js";

/** Whether the page shows a forecast, rather than what the server sent. */
let [ahead, standingsAhead] = [false, false];
/** @type {(ReturnType<typeof ownLatest> & {state: string}) | undefined} */
let undone;

const state = () =>
  unseen()
    .map(({ id }) => id)
    .join();

function paint() {
  drawButtons();
  ahead ||= unseen().length > 0;
  if (!ahead) return;
  // Most taps complete no hand, and redrawing the rows would only slow the next keys down.
  const counted = Math.max(game().open, Number(live().dataset.openHand));
  standingsAhead ||= unseen().some(({ hand }) => hand < counted);
  if (standingsAhead) {
    drawStandings();
    cheer();
  }
  drawSheet();
  const { kind } = one("#waiting").dataset;
  const redo = undone?.state === state();
  one("#waiting-continue").hidden = kind !== "early";
  one("#waiting-redo").hidden = kind !== "offline" || !redo;
  one("#waiting-undo").hidden =
    kind !== "offline" || redo || !Object.keys(ownLatest().entries).length;
}

/**
 * These buttons lead to a plain form where there is no JavaScript.
 * @param {string} selector
 * @param {(button: HTMLElement) => void} open
 */
function opensPad(selector, open) {
  onClick(selector, (button, tap) => {
    tap.preventDefault();
    open(button);
  });
}

/** @type {(player: number, code?: string) => void} */
const askFor = (player, code = "") =>
  ask(possibleHands(player, saysOut(code)), player, { only: isMine(player), code, guessed: true });

opensPad("[data-row]", ({ dataset }) =>
  askFor(Number(dataset.row), "goesOut" in dataset ? WENT_OUT : ""),
);
opensPad("#my-points", () => askFor(Number(live().dataset.me)));
opensPad("#nobody", () => {
  const [player] = awaited(game().open);
  ask(possibleHands(player, false), player, { code: UNTICKED, guessed: true });
});
opensPad("#continue, #waiting-continue", () => ask([game().open], awaited(game().open)[0], {}));
opensPad("[data-cell]", (cell) => {
  const [hand, player] = (cell.dataset.cell ?? "").split("-").map(Number);
  ask([hand], player, { only: hand < game().open || isMine(player) });
});

/** @param {Record<number, string>} entries */
const blank = (entries) => Object.fromEntries(Object.keys(entries).map((player) => [player, ""]));

onClick("#waiting-undo", () => {
  const { hand, entries } = ownLatest();
  if (!record({ hand, entries: blank(entries), expected: entries, sure: true })) return;
  undone = { hand, entries, state: state() };
  paint();
});
onClick("#waiting-redo", () => {
  if (undone)
    record({
      hand: undone.hand,
      entries: undone.entries,
      expected: blank(undone.entries),
      sure: true,
    });
});
document.addEventListener("queued", paint);
document.addEventListener("sheet-shown", paint);
document.addEventListener("updated", () => {
  [ahead, standingsAhead] = [false, false];
  paint();
});
paint();
