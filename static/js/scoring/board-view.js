/** Draws the board as it will be once the waiting entries are saved. */

import { all, fill, make, one, say } from "../core/dom.js";
import { parse } from "./codes.js";
import { entriesOf, game, keys, mark, saysOut, seat, sheet, signed } from "./known-entries.js";

/** @typedef {import("./forecast.js").Forecast["players"][number]} Standing */

/** Each row's button follows the hand that is being entered. */
export function drawButtons() {
  const { open, over } = game();
  const [entries, texts] = [entriesOf(open), one("#pad").dataset];
  const nobodyOut = ![...entries.values()].some(saysOut);
  for (const button of all("[data-row]")) {
    const player = Number(button.dataset.row);
    const [code, name] = [entries.get(player) ?? "", seat(player)?.name ?? ""];
    const goesOut = nobodyOut && !code;
    button.toggleAttribute("data-goes-out", goesOut);
    button.classList.toggle("entered", Boolean(code));
    button.classList.toggle("none", over || !entries.has(player));
    say(button, code ? mark(code) : ((goesOut ? texts.rowOut : texts.rowPoints) ?? ""));
    const label = fill(goesOut ? texts.wentOut : texts.points, { name });
    button.setAttribute("aria-label", code ? `${label}: ${mark(code)}` : label);
  }
  for (const button of all("#my-points, #nobody")) button.toggleAttribute("disabled", over);
  const somebody = [...entries.values()].some((code) => parse(code).made);
  for (const button of all("#nobody")) {
    say(button, (somebody ? texts.nobodyElse : texts.nobody) ?? "");
  }
}

export function drawStandings() {
  if (!document.querySelector("[data-row]")) return;
  const [{ open, over, players, dealer, starter }, texts] = [game(), one("#pad").dataset];
  say(one("#stage"), over ? (texts.lastHand ?? "") : fill(texts.hand, { hand: open }));
  const dealtIn = entriesOf(open);
  const anyoneBehind = players.some(({ rank, gone }) => rank > 1 && !gone);
  for (const standing of players) {
    const [{ id, points, rank, gone }, row] = [standing, one(`#player-${standing.id}`)];
    for (const total of all(".total b", row)) say(total, signed(points));
    say(one(".total small", row), over ? "" : (texts.ranks?.split("|")[rank - 1] ?? ""));
    row.classList.toggle("leads", !over && rank === 1 && anyoneBehind);
    drawPhase(row, standing);
    drawProgress(row, standing);
    drawLastHand(row, standing);
    const away = !over && !gone && !dealtIn.has(id);
    const duty =
      id === dealer ? texts.deals : id === starter ? texts.starts : away && texts.sitsOut;
    row.classList.toggle("gone", gone);
    row.querySelector("mark")?.remove();
    if (duty)
      one(".line", row).append(" ", classed("mark", duty === texts.sitsOut ? "away" : "", duty));
  }
}

/**
 * @param {HTMLElement} row
 * @param {Standing} standing
 */
function drawPhase(row, { needs, gone, misses, movedOn }) {
  const [{ steps }, texts] = [keys(), one("#pad").dataset];
  const done = steps.length - needs.length;
  row.dataset.done = String(done);
  const named = needs.length && !sheet().anyOrder;
  one("a", row).setAttribute("href", named ? `phases#phase-${needs[0] + 1}` : "phases");
  const [face, words] = [one(".on", row), one(".who small", row)];
  if (!needs.length) {
    say(face, "✓");
    say(words, "");
  } else if (sheet().anyOrder) {
    say(face, `${done}/${steps.length}`);
    say(words, fill(texts.needs, { numbers: spans(needs.map((step) => steps[step][3])) }));
  } else {
    face.replaceChildren(make("small", texts.phase ?? ""), ` ${steps[needs[0]][3]}`);
    say(words, steps[needs[0]][1]);
  }
  if (gone) say(words, texts.left ?? "");
  else if (misses || (movedOn && !game().over)) {
    const missed = fill(texts.missed, { misses, allowed: sheet().missesAllowed ?? 0 });
    words.append(" ", make("em", misses ? missed : (texts.movedOn ?? "")));
  }
}

/** @type {(tag: string, className: string, text: string) => HTMLElement} */
const classed = (tag, className, text) => Object.assign(make(tag, text), { className });

/**
 * @param {HTMLElement} row
 * @param {Standing} standing
 */
function drawProgress(row, { needs, gone }) {
  const [{ steps, drawings }, { anyOrder }] = [keys(), sheet()];
  all(".steps i", row).forEach((box, step) => {
    box.classList.toggle("done", !needs.includes(step));
    say(box, anyOrder && needs.includes(step) ? String(steps[step][3]) : "");
  });
  const groups = anyOrder || gone ? [] : (drawings[needs[0]]?.split(",") ?? []);
  const cards = (/** @type {string} */ group) =>
    group.split(" ").map((card) => {
      const [color, face] = card.split(":");
      return classed("span", `need ${color}`, face);
    });
  one(".drawn", row).replaceChildren(...groups.map((group) => make("span", ...cards(group))));
}

/**
 * @param {HTMLElement} row
 * @param {Standing} standing
 */
function drawLastHand(row, { last, movedOn }) {
  const [texts, [points, made, out]] = [one("#pad").dataset, last ?? [0, false, false]];
  const cost = out && !points ? texts.out : (points < 0 ? "" : "+") + signed(points);
  const entry = (last && (sheet().ticks ? (made ? "✓" : "✗") : cost)) ?? "";
  row.classList.toggle("up", made || movedOn);
  one(".last", row).dataset.mark = entry;
  one(".last", row).setAttribute("aria-label", fill(texts.last, { entry }));
}

/** Such as "1–4, 6, 7". */
function spans(/** @type {number[]} */ numbers) {
  /** @type {number[][]} */
  const runs = [];
  for (const number of numbers) {
    if (runs.at(-1)?.at(-1) === number - 1) runs.at(-1)?.push(number);
    else runs.push([number]);
  }
  return runs
    .map((run) => (run.length > 3 ? `${run[0]}–${run.at(-1)}` : run.join(", ")))
    .join(", ");
}
