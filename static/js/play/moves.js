/**
 * Shows the moves that are new to this phone, one after another. The page is already up to date and
 * takes taps throughout: a card that has yet to arrive is only transparent.
 */

import { all, one } from "../core/dom.js";
import { store, stored } from "../core/stored.js";
import { hurryAir, isStill, sweep } from "./air.js";
import { countUp } from "./celebration.js";
import { arrivals, faceOf, readLog } from "./routes.js";
import { perform } from "./scenes.js";
import { sound } from "./sounds.js";

/** @typedef {import("./routes.js").Move} Move */

const BEAT_MS = 400;
const QUICKEST_BEAT_MS = 50;
const CATCH_UP_MS = 1800;
const SEEN = "moves-seen";

/** @type {Move[]} The first is being shown. */
let queue = [];
let beat = BEAT_MS;
let [deal, seen] = (stored(SEEN) ?? "").split(" ");
let opening = true;

/** Hide what has yet to arrive, and return what the first move brings. */
function veil() {
  /** @type {Set<Element>} */
  const awaited = new Set();
  const brought = [...queue].reverse().map((move) => arrivals(move, awaited));
  const next = queue.find(({ action }) => ["took", "discarded", "turned_up"].includes(action));
  const stillThere = next?.action === "took" && next !== queue[0] && !next.underWay;
  const top = faceOf(stillThere ? next.cards[0] : next?.under);
  if (next) for (const card of all(`#discards > ${top ? ":last-child" : "*"}`)) awaited.add(card);
  all("#earlier-top")[0]?.replaceChildren(...(top ? [top.cloneNode(true)] : []));
  for (const card of all(".awaited")) card.classList.toggle("awaited", awaited.has(card));
  for (const card of awaited) card.classList.add("awaited");
  document.body.classList.toggle("moving", queue.length > 0);
  return brought.pop() ?? [];
}

/** @param {Move[]} moves */
async function run(moves) {
  while (moves.length) {
    if (!moves[0].underWay) sound(moves[0].action);
    try {
      for (const card of await perform(moves[0], veil(), beat)) card.remove();
    } catch (error) {
      // A new deal or the end of the game takes away the place that a card was going to.
      if (moves === queue) reportError(error);
    }
    if (moves !== queue) return;
    moves.shift();
  }
  veil();
  settle();
}

function settle() {
  beat = BEAT_MS;
  countUp();
  document.dispatchEvent(new Event("settled"));
}

/** Somebody wants to play, or to see the result. */
export function hurry() {
  if (!queue.length) return;
  beat = QUICKEST_BEAT_MS;
  hurryAir();
}

/**
 * Call it whenever the page changes.
 * @param {(move: Move) => HTMLElement[] | undefined} [underWay] Claims a move's early copies.
 */
export function showMoves(underWay) {
  const log = readLog();
  document.body.classList.add("scripted");
  const now = `${one("#live").dataset.game}${one("#moves").dataset.deal}`;
  // A page that opens in the middle of a hand that it has not seen has nothing to catch up on.
  const arriving = opening && now !== deal && (log.length > 4 || log[0].number > 0);
  const fresh = log.filter(({ number }) => !arriving && (now !== deal || number > Number(seen)));
  if (now !== deal || !document.querySelector("#cloth")) {
    queue = [];
    sweep("*");
  }
  [deal, seen, opening] = [now, String(log[log.length - 1].number), false];
  if (fresh.length || arriving) store(SEEN, `${deal} ${seen}`);
  if (!fresh.length || !document.querySelector("#cloth")) return void veil();
  if (isStill() && !queue.length) {
    sound(fresh.some(({ action }) => action === "lost_turn") ? "skip" : fresh.at(-1)?.action);
    return settle();
  }
  const idle = !queue.length;
  queue.push(...fresh.map((move) => ({ ...move, underWay: underWay?.(move) })));
  beat = Math.max(QUICKEST_BEAT_MS, Math.min(beat, CATCH_UP_MS / queue.length));
  if (idle) run(queue);
  else veil();
}
