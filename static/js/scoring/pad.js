/** Asks for one player's entry after another. Its place is kept in the history, for a reload. */

import { onClick, one } from "../core/dom.js";
import { live } from "../core/live.js";
import { bearOut } from "../outbox/outbox.js";
import { parse, TICKED, UNTICKED, withStep } from "./codes.js";
import {
  awaited,
  entriesOf,
  keys,
  possibleHands,
  record,
  saysOut,
  sheet,
  stepsOpen,
} from "./known-entries.js";
import { drawNumber, field, sum, typedPoints } from "./pad-number.js";
import { doubtAbout, draw, drawSteps, pad } from "./pad-view.js";

/**
 * @typedef {object} Asking
 * @property {number} hand
 * @property {number[]} hands Those that it could be, until a person has said.
 * @property {Pick<import("../outbox/queue.js").Tap, "guessed" | "seen" | "at">} opened
 * @property {number} player
 * @property {boolean} only Close after this player, rather than going on round the table.
 * @property {string} panel
 * @property {string} code An answer that still needs its hand, its phase, or a second look.
 * @property {number[]} counted The counting keys that were tapped.
 * @property {string} typed
 * @property {Record<number, string>} seen The hand's entries when these keys appeared.
 * @property {{player: number, was: Record<number, string>, now: Record<number, string>}[]} trail
 *   What Back takes back.
 * @property {boolean} [visiting] Opened from the strip, so Back only returns.
 * @property {{player: number, code: string}} [held] Went out in place of this player.
 * @property {boolean} [higher] The keys show the next numbers up.
 * @property {Record<number, string>} [ticks] Without points, what the list has changed so far.
 */

const KEYS = { panel: "keys", code: "", counted: [], typed: "", higher: false };

/** @type {Asking | undefined} */
let asking;

/** @param {Partial<Asking>} change */
function update(change) {
  if (!asking) return;
  asking = { ...asking, ...change };
  const { hand, player, only } = asking;
  const place = `#hand=${hand}&player=${player}${only ? "&only=1" : ""}`;
  // One entry in the history serves every hand, so the back button closes the pad.
  const state = { pad: true, asking, shape: pad.dataset.shape };
  history[history.state?.pad ? "replaceState" : "pushState"](state, "", place);
  if (!sheet().ticks) drawNumber(asking);
}

/** @param {Partial<Asking>} change */
function show(change) {
  update(change);
  if (!asking) return;
  if (asking.panel === "phase") drawSteps(stepsOpen(asking.hand, asking.player));
  draw(asking);
  if (!pad.open) pad.showModal();
  one(asking.panel === "other" ? "#pad-number" : "#pad-title").focus();
}

/**
 * @param {number} player
 * @param {Asking["held"]} [held]
 */
function turnTo(player, held) {
  if (!asking) return;
  const seen = Object.fromEntries(entriesOf(asking.hand));
  show({ ...KEYS, player, held, seen, visiting: false });
  one("#pad-strip [aria-current=true]").scrollIntoView({ block: "nearest", inline: "center" });
}

/**
 * Open the keys, after a question if the entry could be for more than one hand.
 * @param {number[]} hands
 * @param {number} player
 * @param {{only?: boolean, code?: string, guessed?: boolean}} how A `code` is this player's answer.
 */
export function ask(hands, player, { only = false, code = "", guessed = false }) {
  const [hand] = hands;
  if (!entriesOf(hand).has(player)) return close();
  const seen = Object.fromEntries(entriesOf(hand));
  const opened = { guessed, seen: Number(live().dataset.seq), at: Date.now() };
  asking = { ...KEYS, hand, hands, opened, player, only, seen, trail: [] };
  if (hands.length > 1) return show({ panel: "hand", code });
  if (sheet().ticks && !only) startTicking(code);
  else if (code) answer(code);
  else turnTo(player);
}

/** Without points, one list takes the whole hand. "Nobody made it" has nothing to tick. */
function startTicking(/** @type {string} */ code) {
  if (!asking) return;
  asking.ticks = {};
  if (code === UNTICKED && awaited(asking.hand).length) saveTicks();
  else if (code === TICKED && !parse(asking.seen[asking.player]).made) answer(code);
  else show({ panel: "ticks" });
}

function saveTicks() {
  if (!asking) return;
  const { hand, seen, ticks, opened } = asking;
  const chosen = Object.entries({ ...seen, ...ticks }).map(([id, code]) => [id, code || UNTICKED]);
  const changed = chosen.filter(([id, code]) => code !== seen[Number(id)]);
  const entries = Object.fromEntries(changed);
  const expected = Object.fromEntries(changed.map(([id]) => [id, seen[Number(id)]]));
  if (changed.length) record({ hand, entries, expected, sure: false, ticked: true, ...opened });
  close();
}

function close() {
  asking = undefined;
  if (location.hash) history.replaceState({ pad: true }, "", location.pathname);
  pad.close();
}

/**
 * @param {string} code
 * @returns {void}
 */
function answer(code, sure = false) {
  if (!asking) return;
  const { hand, player, seen, held, only, opened } = asking;
  const { made, step } = parse(code);
  if (made && step === null && sheet().anyOrder) {
    const steps = stepsOpen(hand, player);
    return steps.length === 1 ? answer(withStep(code, steps[0])) : show({ panel: "phase", code });
  }
  if (asking.ticks) return show({ panel: "ticks", ticks: { ...asking.ticks, [player]: code } });
  const unchanged = code === seen[player];
  if (!sure && !unchanged && doubtAbout(asking, code)) return show({ panel: "doubt", code });
  const rival = [...entriesOf(hand)].find(([other, entry]) => other !== player && saysOut(entry));
  // Only one goes out, so ask what the other held, and save the two together.
  if (saysOut(code) && rival && !held && !unchanged) return turnTo(rival[0], { player, code });

  const entries = { [player]: code, ...(held && { [held.player]: held.code }) };
  const was = Object.fromEntries(Object.keys(entries).map((id) => [id, seen[Number(id)]]));
  // The keys would cover the reason.
  if (!record({ hand, entries, expected: was, sure, ...opened })) return close();
  if (!unchanged) asking.trail.push({ player: held?.player ?? player, was, now: entries });
  const next = awaited(hand).find((other) => !(other in entries));
  if (only || next === undefined) close();
  else turnTo(next);
}

function back() {
  if (!asking) return;
  if (["hand", "ticks"].includes(asking.panel)) return close();
  if (asking.ticks) return show({ panel: "ticks" });
  if (asking.panel === "doubt" && asking.counted.length) return show({ panel: "count" });
  if (asking.panel !== "keys") return turnTo(asking.player, asking.held);
  if (asking.held) return turnTo(asking.held.player);
  const [next] = awaited(asking.hand);
  if (asking.visiting && next !== undefined) return turnTo(next);
  const last = asking.trail.pop();
  if (!last) return close();
  const { hand, opened } = asking;
  const tap = { hand, entries: last.was, expected: last.now, sure: true, seen: opened.seen };
  if (record(tap) && (asking.trail.length || !saysOut(last.now[last.player]))) turnTo(last.player);
  else close();
}

function followAddress() {
  const place = new URLSearchParams(location.hash.slice(1));
  if (!place.has("hand")) return close();
  const [hand, player] = [Number(place.get("hand")), Number(place.get("player"))];
  const kept = history.state?.asking?.opened && history.state.shape === pad.dataset.shape;
  if (!kept || !entriesOf(hand).has(player)) {
    return ask([hand], player, { only: place.has("only") });
  }
  asking = history.state.asking;
  show({});
}

onClick("#pad [data-for-hand]", (button) => {
  if (!asking) return;
  const hand = Number(button.dataset.forHand);
  bearOut(hand);
  ask([hand], asking.player, { only: asking.only, code: asking.code });
});
onClick("#pad-later", () => {
  if (asking) show({ hands: [...asking.hands, Math.max(...asking.hands) + 1] });
});
onClick("#pad [data-code]", (key) => {
  if (!asking) return;
  const [code, { player, only, opened, trail }] = [key.dataset.code ?? "", asking];
  // Points for the next hand needed no question, but going out may be the last hand over again.
  const hands = saysOut(code) && opened.guessed && !trail.length ? possibleHands(player, true) : [];
  if (hands.length > 1 && hands[0] < asking.hand) return ask(hands, player, { only, code });
  update({ counted: [] });
  answer(code);
});
onClick("#pad [data-made-step]", (key) =>
  answer(withStep(asking?.code ?? "", key.dataset.madeStep)),
);
onClick("#pad [data-tick]", (key) => {
  if (!asking) return;
  asking.player = Number(key.dataset.tick);
  answer(key.matches(".made") ? UNTICKED : TICKED);
  if (asking.panel === "ticks") key.focus();
});
onClick("#pad-save", saveTicks);
onClick("#pad-higher", () => show({ higher: !asking?.higher }));
onClick("#pad [data-show]", (key) => show({ panel: key.dataset.show, counted: [] }));
onClick("#pad [data-verdict]", (key) => {
  const points = asking?.panel === "count" ? sum(asking.counted) : typedPoints();
  if (points !== null) answer(`${key.dataset.verdict}${points}`);
});
onClick("#pad [data-card]", (key) => {
  const counted = [...(asking?.counted ?? []), Number(key.dataset.card)];
  if (sum(counted) <= keys().most) update({ counted });
});
onClick("#pad-uncount", () => update({ counted: asking?.counted.slice(0, -1) }));
onClick("#pad [data-digit]", ({ dataset: { digit } }) => {
  update({ typed: digit ? (field().value + digit).slice(0, 6) : field().value.slice(0, -1) });
});
pad.addEventListener("input", () => update({ typed: field().value }));
onClick("#pad-change", () => show({ panel: asking?.counted.length ? "count" : "keys" }));
onClick("#pad-keep", () => answer(asking?.code ?? "", true));
onClick("#pad-back", back);
onClick("#pad-close", close);
onClick("#pad [data-reopen]", (button) => {
  const elsewhere = Number(button.dataset.reopen) !== asking?.player;
  turnTo(Number(button.dataset.reopen));
  if (elsewhere) show({ visiting: true });
});
pad.addEventListener("close", () => pad.open || close());
addEventListener("popstate", followAddress);
document.addEventListener("placed", (event) => {
  const { from, to, seen } = /** @type {CustomEvent} */ (event).detail;
  if (from !== to) close();
  else if (asking && asking.hand === to) update({ opened: { at: asking.opened.at, seen } });
});
for (const news of ["updated", "queued"]) {
  document.addEventListener(news, () => {
    if (keys().shape !== pad.dataset.shape) location.reload();
    else if (asking && pad.open) draw(asking);
  });
}
followAddress();
// Laid out unseen once the page has painted, so that the first tap does not wait for that.
setTimeout(() => pad.classList.add("ready"), 50);
