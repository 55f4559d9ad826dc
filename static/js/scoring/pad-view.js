/** Draws the key pad for one player's entry. */

import { all, fill, make, one, say } from "../core/dom.js";
import { ABSENT, parse, SAT_OUT, UNTICKED, withoutStep } from "./codes.js";
import { miscounted, unlikely } from "./forecast.js";
import { entriesOf, keys, mark, saysOut, seat, stepOf } from "./known-entries.js";

export const pad = /** @type {HTMLDialogElement} */ (one("#pad"));

/**
 * What is odd about an answer, or "".
 * @param {import("./pad.js").Asking} asking
 * @param {string} code
 */
export function doubtAbout({ hand, player, counted }, code) {
  const [texts, step, { made, points }] = [pad.dataset, stepOf(hand, player), parse(code)];
  const most = counted.length ? miscounted(keys(), code, step, counted.length) : undefined;
  const details = {
    name: seat(player)?.name ?? "",
    points,
    cards: counted.length,
    most: most ?? 0,
  };
  if (most !== undefined) return fill(made ? texts.tooMany : texts.notTen, details);
  return unlikely(keys(), code, step) ? fill(made ? texts.doubtM : texts.doubtX, details) : "";
}

/** @param {import("./pad.js").Asking} asking */
export function draw(asking) {
  const { hand, player, panel, code, held } = asking;
  const [rules, texts, step] = [keys(), pad.dataset, stepOf(hand, player)];
  const entries = entriesOf(hand);
  if (held) entries.set(held.player, held.code).set(player, "");
  const name = seat(player)?.name ?? "";
  const out = [...entries].find(([, entry]) => saysOut(entry));
  pad.dataset.showing = panel;
  say(one("#pad-hand"), fill(texts.hand, { hand }));
  say(one("#pad-out"), out ? fill(texts.wentOut, { name: seat(out[0])?.name ?? "" }) : "");
  const titles = { phase: texts.which, hand: texts.whichHand, ticks: texts.who };
  const title = fill(titles[/** @type {"phase"} */ (panel)] ?? texts.points, { name });
  say(one("#pad-title"), title);
  one("#pad-title").classList.toggle("long", title.length > 20 && panel !== "hand");
  const about = fill(code ? texts.wentOut : texts.points, { name });
  const phase = rules.steps[step ?? -1]?.slice(0, 2).join(" · ") ?? "";
  const beneath = { hand: code === UNTICKED ? texts.nobody : about, ticks: "" };
  say(one("#pad-phase"), beneath[/** @type {"hand"} */ (panel)] ?? phase);
  if (asking.ticks) drawTicks(hand, { ...asking.seen, ...asking.ticks });
  drawStrip(asking.ticks ? new Map() : entries, player);
  drawHigher(Boolean(asking.higher));
  for (const part of all("[data-panel]", pad)) part.hidden = part.dataset.panel !== panel;
  for (const key of all("[data-code]", pad)) {
    const own = key.dataset.code ?? "";
    key.classList.toggle("unlikely", unlikely(rules, own, step));
    key.classList.toggle("current", withoutStep(entries.get(player) ?? ABSENT) === own);
  }
  for (const doubt of all("#pad-doubt"))
    say(doubt, panel === "doubt" ? doubtAbout(asking, code) : "");
  if (panel === "hand") drawHands(asking.hands, player);
}

/** Each group of keys can go on from where it ends. */
function drawHigher(/** @type {boolean} */ higher) {
  const button = document.querySelector("#pad-higher");
  if (!button || button.getAttribute("aria-pressed") === String(higher)) return;
  button.setAttribute("aria-pressed", String(higher));
  for (const group of all(".keys", pad)) {
    const own = all("[data-code]", group);
    const [first, second] = own.map((key) => Number(key.textContent));
    for (const key of own) {
      const points = Number(key.textContent) + (higher ? 1 : -1) * own.length * (second - first);
      key.dataset.code = `${key.dataset.code?.[0]}${points}`;
      say(key, String(points));
    }
  }
}

/**
 * The list ignores live updates, or another phone's tick could turn a tap into its opposite.
 * @param {number} hand
 * @param {Record<number, string>} codes
 */
function drawTicks(hand, codes) {
  const players = [...entriesOf(hand).keys()].filter((player) => player in codes);
  for (const [place, button] of buttonsIn(one("#pad-ticks"), players.length).entries()) {
    const player = players[place];
    const { made, step } = parse(codes[player]);
    Object.assign(button.dataset, {
      tick: player,
      mark: made ? "✓" : codes[player] === SAT_OUT ? "–" : "",
    });
    button.className = made ? "made" : "";
    button.setAttribute("aria-pressed", String(made));
    say(one("small", button), seat(player)?.name ?? "");
    say(one("b", button), keys().steps[step ?? stepOf(hand, player) ?? -1]?.[0] ?? "");
  }
}

/**
 * The buttons are reused, so that a live update never removes one from under a finger.
 * @param {HTMLElement} box
 * @param {number} count
 */
function buttonsIn(box, count) {
  while (box.children.length > count) box.lastElementChild?.remove();
  while (box.children.length < count) box.append(make("button", make("small"), " ", make("b")));
  return all("button", box);
}

/**
 * @param {Map<number, string>} entries
 * @param {number} current
 */
function drawStrip(entries, current) {
  const buttons = buttonsIn(one("#pad-strip"), entries.size);
  for (const [place, [player, code]] of [...entries].entries()) {
    const button = buttons[place];
    Object.assign(button.dataset, { reopen: player, repeats: "" });
    button.setAttribute("aria-current", String(player === current));
    const name = one("small", button);
    name.className = "fit";
    name.dataset.short = seat(player)?.short;
    say(name.querySelector("span") ?? name.appendChild(make("span")), seat(player)?.name ?? "");
    say(one("b", button), player === current && !code ? "?" : mark(code));
  }
}

/**
 * @param {number[]} hands
 * @param {number} player
 */
function drawHands(hands, player) {
  const [buttons, texts] = [buttonsIn(one("#pad-hands"), hands.length), pad.dataset];
  for (const [place, hand] of hands.entries()) {
    const [button, code] = [buttons[place], entriesOf(hand).get(player)];
    const [label, hint] = [fill(texts.hand, { hand }), one("small", button)];
    button.dataset.forHand = String(hand);
    hint.id = `pad-hand-${hand}`;
    button.setAttribute("aria-label", label);
    button.setAttribute("aria-describedby", hint.id);
    say(one("b", button), label);
    say(hint, (code ? fill(texts.has, { entry: mark(code) }) : texts.hasNone) ?? "");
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
