/** Which hand a tap on the board is for. The phone knows, or else it asks. */

import { isEntry, wentOut } from "./codes.js";

/**
 * The hands that an entry could be for, in order. With just one, there is no need to ask.
 * @param {import("./forecast.js").Forecast} game
 * @param {object} tap
 * @param {number} tap.player
 * @param {boolean} tap.out It says that this player went out.
 * @param {boolean} [tap.ticks] No points are counted, so no entry says who went out.
 * @param {boolean} tap.theirOwn This is that player's phone.
 * @param {number} [tap.doubtful] A hand for which this phone's guess may have been wrong.
 * @param {number} [tap.justNow] A hand for which this phone took an entry a moment ago.
 */
export function handsFor({ open, row, own }, { player, out, ticks, theirOwn, doubtful, justNow }) {
  const entered = (/** @type {number} */ hand) => isEntry(row(hand)[player] ?? "");
  const taken = (/** @type {number} */ hand) => Object.keys(own[hand] ?? {}).map(Number);
  const tookPart = (/** @type {number} */ hand) =>
    theirOwn ? taken(hand).includes(player) : taken(hand).length > 0;
  const span = (/** @type {number} */ first, /** @type {number} */ last) =>
    Array.from({ length: last - first + 1 }, (_, place) => first + place);

  // The table may have played on while the open hand waits for somebody's phone.
  const written = [open, ...Object.keys(own).map(Number)];
  const latest = Math.max(0, ...written.filter((hand) => entered(hand) || tookPart(hand)));
  if (latest === open && open === justNow && !entered(open) && !out) return [open];
  if (latest >= open) {
    const first = span(open, latest).find((hand) => !entered(hand)) ?? latest;
    return span(first, latest + 1);
  }
  if (doubtful === open - 1) return span(open - 1, open + 1);
  if (row(open).some(isEntry) || !entered(open - 1)) return [open];

  // Other phones may have finished the last hand while this one was still adding up.
  const wasOut = !ticks && wentOut(row(open - 1)[player]);
  const sawItThrough =
    taken(open - 1).includes(player) || (!theirOwn && taken(open - 1).length > 1);
  // Whoever went out has no points to add up, and a phone that took part knows who that was.
  const late = wasOut ? out && !sawItThrough : !tookPart(open - 1);
  return late ? [open - 1, open] : [open];
}
