/** Draws the key pad for one player's entry. */

import { all, dataOf, fill, make, one, say } from "./dom.js";
import { entriesOf, mark, seat, stepOf, wentOut } from "./hands.js";

/**
 * @typedef {object} Keys What the server says of this game's rules.
 * @property {boolean} anyOrder
 * @property {[name: string, needs: string, cards: number][]} steps
 * @property {Record<number, number[]>} possible Scores, by the number of cards laid down.
 * @property {number[]} cards What each of the four counting keys adds.
 * @property {number} most
 */

export const pad = /** @type {HTMLDialogElement} */ (one("#pad"));

/** @type {() => Keys} */
export const keys = dataOf("#live", "keys");

/**
 * @param {string} code
 * @param {number | null} step
 */
export function unlikely(code, step, { possible, steps } = keys()) {
  const [points, made] = code.slice(1).split("@").map(Number);
  const laid = code[0] === "x" ? 0 : steps[made ?? step ?? -1]?.[2];
  return code !== "s" && laid !== undefined && !possible[laid].includes(points);
}

/** @param {import("./pad.js").Asking} asking */
export function draw({ hand, player, panel, code, held }) {
  const [rules, texts, step] = [keys(), pad.dataset, stepOf(hand, player)];
  const entries = entriesOf(hand);
  if (held) entries.set(held.player, held.code).set(player, "");
  const name = seat(player)?.name ?? "";
  const out = [...entries].find(([, entry]) => wentOut(entry));
  say(one("#pad-hand"), fill(texts.hand, { hand }));
  say(one("#pad-out"), out ? fill(texts.wentOut, { name: seat(out[0])?.name ?? "" }) : "");
  const title = fill(panel === "phase" ? texts.which : texts.points, { name });
  say(one("#pad-title"), title);
  one("#pad-title").classList.toggle("long", title.length > 20);
  say(one("#pad-phase"), rules.steps[step ?? -1]?.slice(0, 2).join(" · ") ?? "");
  drawStrip(entries, player);
  for (const part of all("[data-panel]", pad)) part.hidden = part.dataset.panel !== panel;
  for (const key of all("[data-code]", pad)) {
    const own = key.dataset.code ?? "";
    key.classList.toggle("unlikely", unlikely(own, step, rules));
    key.classList.toggle("current", entries.get(player)?.split("@")[0] === own);
  }
  const doubt = code[0] === "m" ? texts.doubtM : texts.doubtX;
  const points = Number.parseInt(code.slice(1), 10);
  say(one("#pad-doubt"), panel === "doubt" ? fill(doubt, { name, points }) : "");
}

/**
 * The buttons are reused, so that a live update never removes one from under a finger.
 * @param {Map<number, string>} entries
 * @param {number} current
 */
function drawStrip(entries, current) {
  const strip = one("#pad-strip");
  while (strip.children.length > entries.size) strip.lastElementChild?.remove();
  while (strip.children.length < entries.size) {
    strip.append(make("button", make("small"), " ", make("b")));
  }
  const buttons = all("button", strip);
  for (const [place, [player, code]] of [...entries].entries()) {
    const button = buttons[place];
    button.dataset.reopen = String(player);
    button.setAttribute("aria-current", String(player === current));
    say(one("small", button), seat(player)?.short ?? "");
    say(one("b", button), player === current && !code ? "?" : mark(code));
  }
}

/** @param {number[]} steps */
export function drawSteps(steps) {
  const listed = keys().steps;
  const buttons = steps.map((step) => {
    const button = make("button", listed[step][0], " ", make("small", listed[step][1]));
    button.dataset.madeStep = String(step);
    return button;
  });
  one("#pad-steps").replaceChildren(...buttons);
}
