/** Draws the waiting entries into the sheet. */

import { all, fill, make, one, say } from "../core/dom.js";
import { unseen } from "../outbox/outbox.js";
import { parse } from "./codes.js";
import { entriesOf, game, keys, mark, seat, sheet, signed } from "./known-entries.js";

export function drawSheet() {
  const body = document.querySelector(".grid tbody");
  if (!body) return;
  const [{ players, open, over }, waiting] = [game(), unseen()];
  const { steps } = keys();
  for (const { id, points, needs } of players) {
    const done = `${steps.length - needs.length}/${steps.length}`;
    const phase = needs.length ? (sheet().anyOrder ? done : steps[needs[0]][0]) : "✓";
    for (const shown of all(`[data-phase-of="${id}"]`)) say(shown, phase);
    for (const shown of all(`[data-total="${id}"]`)) say(shown, signed(points));
  }
  const hands = waiting.map(({ hand }) => hand);
  const last = Math.max(over ? 0 : open, ...hands);
  for (const added of all("tr.added", body)) if (Number(added.dataset.hand) > last) added.remove();
  const shown = Number(all("[data-hand]", body).at(-1)?.dataset.hand ?? 0);
  for (let hand = shown + 1; hand <= last; hand += 1) body.append(newRow(hand));

  // From the first waiting entry on, the running totals beneath the marks no longer hold.
  const first = Math.min(...hands);
  for (const row of all("[data-hand]", body)) {
    row.classList.toggle("ahead", Number(row.dataset.hand) >= first);
  }
  const cells = waiting.flatMap(({ hand, entries }) =>
    Object.keys(entries).map((p) => `${hand}-${p}`),
  );
  for (const cell of all("[data-cell]", body)) {
    const waits = cells.includes(cell.dataset.cell ?? "");
    if (waits || cell.matches(".waits, .added *")) drawCell(cell);
    cell.classList.toggle("waits", waits);
  }
}

/** @param {number} hand */
function newRow(hand) {
  const row = make("tr", Object.assign(make("th", String(hand)), { scope: "row" }));
  row.className = "added";
  row.dataset.hand = String(hand);
  for (const { id } of sheet().seats) {
    const [name, shown] = [Object.assign(make("i"), { className: "unseen" }), make("b")];
    shown.setAttribute("aria-hidden", "true");
    const button = make("button", name, shown);
    button.dataset.cell = `${hand}-${id}`;
    row.append(make("td", entriesOf(hand).has(id) ? button : ""));
  }
  return row;
}

/** @param {HTMLElement} cell */
function drawCell(cell) {
  const [hand, player] = (cell.dataset.cell ?? "").split("-").map(Number);
  const [code, texts] = [entriesOf(hand).get(player) ?? "", one("#pad").dataset];
  const entry = code ? mark(code) : (texts.cleared ?? "");
  say(one("b", cell), code ? entry : "+");
  say(one("i", cell), fill(texts.cellName, { name: seat(player)?.name ?? "", hand, entry }));
  cell.closest("td")?.setAttribute("class", parse(code).made ? "made" : code ? "" : "open");
}
