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
  for (const standing of players) {
    const [{ id, points, rank, gone }, row] = [standing, one(`#player-${standing.id}`)];
    for (const total of all(".total b", row)) say(total, signed(points));
    say(one(".total small", row), over ? "" : (texts.ranks?.split("|")[rank - 1] ?? ""));
    drawPhase(row, standing);
    const away = !over && !gone && !dealtIn.has(id);
    const duty =
      id === dealer ? texts.deals : id === starter ? texts.starts : away && texts.sitsOut;
    row.classList.toggle("gone", gone);
    row.querySelector("mark")?.remove();
    if (duty)
      one(".line", row).append(
        Object.assign(make("mark", duty), { className: away ? "away" : "" }),
      );
  }
}

/**
 * @param {HTMLElement} row
 * @param {Standing} standing
 */
function drawPhase(row, { needs, gone, misses, movedOn }) {
  const [{ steps }, texts] = [keys(), one("#pad").dataset];
  const done = steps.length - needs.length;
  row
    .querySelector(".ring circle + circle")
    ?.setAttribute("stroke-dasharray", `${done} ${steps.length}`);
  const [face, words] = [one(".ring > span", row), one(".who small", row)];
  if (!needs.length) {
    say(face, "✓");
    say(words, "");
  } else if (sheet().anyOrder) {
    face.replaceChildren(make("small", `${done}/${steps.length}`));
    say(words, fill(texts.needs, { numbers: spans(needs.map((step) => steps[step][3])) }));
  } else {
    const unseen = Object.assign(make("span", `${texts.phase} `), { className: "unseen" });
    face.replaceChildren(unseen, String(steps[needs[0]][3]));
    say(words, steps[needs[0]][1]);
  }
  if (gone) say(words, texts.left ?? "");
  else if (misses || (movedOn && !game().over)) {
    const missed = fill(texts.missed, { misses, allowed: sheet().missesAllowed ?? 0 });
    words.append(" ", make("em", misses ? missed : (texts.movedOn ?? "")));
  }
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
