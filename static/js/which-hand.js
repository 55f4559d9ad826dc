/** Which hand a tap on the board is for. The phone knows, or else it asks. */

import { isEntry } from "./forecast.js";

/**
 * The hands that an entry could be for, in order. With just one, there is no need to ask.
 * @param {import("./forecast.js").Forecast} game
 * @param {number} player
 * @param {boolean} theirOwn This is that player's phone, so it need not have entered anyone else.
 * @param {number} [doubtful] A hand for which this phone's guess may have been wrong.
 */
export function handsFor({ open, row, own }, player, theirOwn, doubtful) {
  const entered = (/** @type {number} */ hand) => isEntry(row(hand)[player] ?? "");
  const tookPart = (/** @type {number} */ hand) =>
    theirOwn ? player in (own[hand] ?? {}) : Object.keys(own[hand] ?? {}).length > 0;
  const span = (/** @type {number} */ first, /** @type {number} */ last) =>
    Array.from({ length: last - first + 1 }, (_, place) => first + place);

  // The table may have played on while the open hand waits for somebody's phone.
  const written = [open, ...Object.keys(own).map(Number)];
  const latest = Math.max(0, ...written.filter((hand) => entered(hand) || tookPart(hand)));
  if (latest >= open) {
    const first = span(open, latest).find((hand) => !entered(hand)) ?? latest;
    return span(first, latest + 1);
  }
  if (doubtful === open - 1) return span(open - 1, open + 1);
  // Other phones may have finished the last hand while this one was still adding up.
  const begun = row(open).some(isEntry);
  return begun || !entered(open - 1) || tookPart(open - 1) ? [open] : [open - 1, open];
}
