/** Asks for one player's entry after another. Its place is kept in the address, for a reload. */

import { onClick, one, onTap } from "./dom.js";
import { awaited, entriesOf, record, stepOf, stepsOpen, wentOut } from "./hands.js";
import { clearNumber, readNumber } from "./pad-number.js";
import { draw, drawSteps, keys, pad, unlikely } from "./pad-view.js";

/**
 * @typedef {object} Asking
 * @property {number} hand
 * @property {number} player
 * @property {boolean} only Close after this player, rather than going on round the table.
 * @property {string} panel
 * @property {string} code An answer that still needs its phase, or a second look.
 * @property {Record<number, string>} seen The hand's entries when these keys appeared.
 * @property {{player: number, was: Record<number, string>, now: Record<number, string>}[]} trail
 *   What Back takes back.
 * @property {boolean} [visiting] Opened from the strip, so Back only returns.
 * @property {{player: number, code: string}} [held] Went out in place of this player.
 */

/** @type {Asking | undefined} */
let asking;

/** @param {Partial<Asking>} change */
function show(change) {
  if (!asking) return;
  asking = { ...asking, ...change };
  const { hand, player, only } = asking;
  const place = `#hand=${hand}&player=${player}${only ? "&only=1" : ""}`;
  // One entry in the history serves every hand, so the back button closes the pad.
  history[history.state?.pad ? "replaceState" : "pushState"]({ pad: true, asking }, "", place);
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
  clearNumber();
  const seen = Object.fromEntries(entriesOf(asking.hand));
  show({ player, held, seen, panel: "keys", code: "", visiting: false });
  one("#pad-strip [aria-current=true]").scrollIntoView({ block: "nearest", inline: "center" });
}

/**
 * @param {number} hand
 * @param {number} player
 * @param {{only?: boolean, code?: string}} how With a `code`, that is this player's answer.
 */
export function ask(hand, player, { only = false, code = "" }) {
  if (!entriesOf(hand).has(player)) return close();
  const seen = Object.fromEntries(entriesOf(hand));
  asking = { hand, player, only, panel: "keys", code: "", seen, trail: [] };
  if (code) answer(code);
  else turnTo(player);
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
  const { hand, player, seen, held, only } = asking;
  if (code[0] === "m" && !code.includes("@") && keys().anyOrder) {
    const steps = stepsOpen(asking.hand, asking.player);
    return steps.length === 1 ? answer(`${code}@${steps[0]}`) : show({ panel: "phase", code });
  }
  const unchanged = code === seen[player];
  if (!sure && !unchanged && unlikely(code, stepOf(hand, player))) {
    return show({ panel: "doubt", code });
  }
  const rival = [...entriesOf(hand)].find(([other, entry]) => other !== player && wentOut(entry));
  // Only one goes out, so ask what the other held, and save the two together.
  if (wentOut(code) && rival && !held && !unchanged) return turnTo(rival[0], { player, code });

  const entries = { [player]: code, ...(held && { [held.player]: held.code }) };
  record(hand, entries, seen, sure);
  const was = Object.fromEntries(Object.keys(entries).map((id) => [id, seen[Number(id)]]));
  if (!unchanged) asking.trail.push({ player: held?.player ?? player, was, now: entries });
  const next = awaited(hand).find((other) => !(other in entries));
  if (only || next === undefined) close();
  else turnTo(next);
}

function back() {
  if (!asking) return;
  if (asking.panel !== "keys") return turnTo(asking.player, asking.held);
  if (asking.held) return turnTo(asking.held.player);
  const [next] = awaited(asking.hand);
  if (asking.visiting && next !== undefined) return turnTo(next);
  const last = asking.trail.pop();
  if (!last) return close();
  record(asking.hand, last.was, last.now, true);
  if (asking.trail.length || !wentOut(last.now[last.player])) turnTo(last.player);
  else close();
}

function followAddress() {
  const place = new URLSearchParams(location.hash.slice(1));
  if (!place.has("hand")) return close();
  const [hand, player] = [Number(place.get("hand")), Number(place.get("player"))];
  if (!history.state?.asking || !entriesOf(hand).has(player)) {
    return ask(hand, player, { only: place.has("only") });
  }
  asking = history.state.asking;
  clearNumber();
  show({});
}

onTap("#pad [data-code]", (key) => answer(key.dataset.code ?? ""));
onTap("#pad [data-made-step]", (key) => answer(`${asking?.code}@${key.dataset.madeStep}`));
onTap("#pad [data-show]", (key) => show({ panel: key.dataset.show }));
onTap("#pad [data-verdict]", (key) => {
  const points = readNumber(asking?.panel ?? "");
  if (points !== null) answer(`${key.dataset.verdict}${points}`);
});
onTap("#pad-keep", () => answer(asking?.code ?? "", true));
onTap("#pad-back", back);
onTap("#pad-close", close);
onClick("#pad [data-reopen]", (button) => {
  const elsewhere = Number(button.dataset.reopen) !== asking?.player;
  turnTo(Number(button.dataset.reopen));
  if (elsewhere) show({ visiting: true });
});
pad.addEventListener("close", () => pad.open || close());
addEventListener("popstate", followAddress);
for (const news of ["updated", "queued"]) {
  document.addEventListener(news, () => asking && pad.open && draw(asking));
}
followAddress();
// Laid out unseen once the page has painted, so that the first tap does not wait for that.
setTimeout(() => pad.classList.add("ready"), 50);
