/**
 * The rules that a page needs in order to go on scoring with no server. It has no DOM, is fed by
 * web/scoring/keypad.py, and never names a winner. A test runs it beside the Python.
 *
 * A cell holds an entry's code, "" for someone who is awaited, AWAY or ABSENT.
 */

/**
 * @typedef {object} Seat
 * @property {number} id
 * @property {string} name
 * @property {string} short
 * @property {[step: number, points: number]} start
 * @property {number | null} left The first hand without them.
 *
 * @typedef {object} Sheet
 * @property {boolean} together
 * @property {boolean} byPoints
 * @property {boolean} anyOrder
 * @property {number} forGoingOut
 * @property {boolean} [ticks] No points are counted.
 * @property {number} [missesAllowed]
 * @property {Record<number, Record<number, [points: number, step: number | null]>>} [adjustments]
 *   By the hand that they come before, and then by player.
 * @property {number} steps
 * @property {boolean} ended
 * @property {Seat[]} seats
 * @property {string[]} hands Cells by player id, with commas. The last is every later hand's too.
 * @property {number[]} dealers From hand 1 until the order starts to repeat.
 *
 * @typedef {Record<number, Record<number, string>>} Own
 *   By hand and player, this phone's entries: what each cell would hold without it.
 *
 * @typedef {object} Keys
 * @property {[name: string, needs: string, cards: number, number: number][]} steps
 * @property {string[]} drawings
 * @property {string} shape Differs when the pad needs other markup.
 * @property {Record<number, number[]>} [possible] Scores, by the number of cards laid down.
 *   Without it, no score or count can be ruled out.
 * @property {number[]} cards What each of the four counting keys adds.
 * @property {number} dealt
 * @property {number} most
 *
 * @typedef {[points: number, made: boolean, wentOut: boolean]} LastHand
 * @typedef {ReturnType<typeof forecast>} Forecast
 */

import { ABSENT, AWAY, parse, wentOut } from "./codes.js";

/**
 * How many cards this entry says were laid down, where that is known.
 * @type {(keys: Keys, code: string, step: number | null) => number | undefined}
 */
function laid(keys, code, step) {
  const entry = parse(code);
  if (!entry.scored) return undefined;
  return entry.made ? keys.steps[entry.step ?? step ?? -1]?.[2] : 0;
}

/** @type {(keys: Keys, code: string, step: number | null) => boolean} */
export function unlikely(keys, code, step) {
  const cards = laid(keys, code, step);
  return cards !== undefined && keys.possible?.[cards].includes(parse(code).points) === false;
}

/**
 * If that many cards cannot have been left, the most that can.
 * @type {(keys: Keys, code: string, step: number | null, counted: number) => number | undefined}
 */
export function miscounted(keys, code, step, counted) {
  if (!keys.possible) return undefined;
  const { made } = parse(code);
  const cards = laid(keys, code, step) ?? Math.min(...keys.steps.map(([, , size]) => size));
  const most = keys.dealt - cards;
  return (made ? counted > most : counted !== most) ? most : undefined;
}

/**
 * @param {Sheet} sheet
 * @param {Own} saved
 * @param {{hand: number, entries: Record<number, string>}[]} waiting
 */
function withWaiting(sheet, saved, waiting) {
  const rows = sheet.hands.map((hand) => hand.split(","));
  const own = structuredClone(saved);
  for (const { hand, entries } of waiting) {
    while (rows.length <= hand) rows.push([...rows[rows.length - 1]]);
    own[hand] ??= {};
    const [row, beneath] = [rows[hand - 1], own[hand]];
    for (const [key, code] of Object.entries(entries)) {
      const player = Number(key);
      if ((row[player] ?? ABSENT) === ABSENT) continue;
      beneath[player] ??= row[player];
      row[player] = code || beneath[player];
      if (!code) delete beneath[player];
    }
  }
  return { rows, own };
}

/**
 * The game as it will stand once the waiting entries are saved.
 * @param {Sheet} sheet
 * @param {Own} saved
 * @param {{hand: number, entries: Record<number, string>}[]} waiting
 */
export function forecast(sheet, saved, waiting) {
  const { rows, own } = withWaiting(sheet, saved, waiting);
  const row = (/** @type {number} */ hand) => rows[Math.min(hand, rows.length) - 1] ?? [];
  const from = (/** @type {number} */ step) => [...Array(sheet.steps).keys()].slice(step);
  const { together, byPoints, anyOrder, ticks, missesAllowed, adjustments } = sheet;
  const players = sheet.seats.map(({ id, left, start: [completed, points] }) => {
    /** @type {(number | null)[]} The step that they were on in each hand. */
    const steps = [];
    const last = /** @type {LastHand | null} */ (null);
    const later = { misses: 0, movedOn: false, gone: false, rank: 0, last };
    return { id, left, points, completed, needs: from(completed), steps, ...later };
  });

  const open = rows.findIndex((cells) => cells.includes("")) + 1;
  let playedOut = false;
  for (let hand = 1; hand <= open && !playedOut; hand += 1) {
    const entries = row(hand).map(parse);
    for (const player of players) {
      const [added, movedTo] = adjustments?.[hand]?.[player.id] ?? [0, null];
      player.points += added;
      if (movedTo !== null && movedTo !== player.needs[0]) {
        Object.assign(player, {
          needs: from(movedTo),
          completed: movedTo,
          misses: 0,
          movedOn: false,
        });
      }
      player.steps.push(anyOrder ? null : player.needs[0]);
      if (hand === open) continue;
      player.movedOn = false;
      player.last = null;
      if (together) player.needs = from(hand);
      if (row(hand)[player.id] === ABSENT) continue;
      const { scored, made, points, step } = entries[player.id];
      const before = player.points;
      if (byPoints && !scored) player.points += Math.max(...entries.map((e) => e.points));
      else if (!ticks) player.points += wentOut(row(hand)[player.id]) ? sheet.forGoingOut : points;
      const cost = player.points - before;
      if (scored || cost) player.last = [cost, made, wentOut(row(hand)[player.id])];
      if (missesAllowed && scored && !made && player.needs.length > 1) {
        player.misses += 1;
        player.movedOn = player.misses >= missesAllowed;
      }
      if (made || player.movedOn) {
        const done = anyOrder ? step : player.needs[0];
        if (!together) player.needs = player.needs.filter((other) => other !== done);
        Object.assign(player, { completed: player.completed + 1, misses: 0 });
      }
      playedOut ||= !player.needs.length;
    }
  }

  for (const player of players) player.gone = player.left !== null && open >= player.left;
  for (const player of players) {
    const ahead = players.filter((other) => {
      const phases = byPoints ? 0 : player.completed - other.completed;
      return (
        (Number(other.gone) - Number(player.gone) || phases || other.points - player.points) < 0
      );
    });
    player.rank = ahead.length + 1;
  }
  const over = playedOut || sheet.ended;
  return { row, own, open, over, players, ...(over ? {} : duties(sheet, open, row(open))) };
}

/**
 * @param {Sheet} sheet
 * @param {number} hand
 * @param {string[]} cells
 * @returns {{dealer?: number, starter?: number}}
 */
function duties({ seats, dealers }, hand, cells) {
  const ids = seats.map(({ id }) => id);
  const dealtIn = ids.filter((id) => ![AWAY, ABSENT].includes(cells[id]));
  const rounds = Math.max(0, Math.ceil((hand - dealers.length) / dealtIn.length));
  const dealer = dealers[hand - 1 - rounds * dealtIn.length];
  // The dealer may have gone after dealing.
  const starter = dealtIn.find((id) => ids.indexOf(id) > ids.indexOf(dealer)) ?? dealtIn[0];
  return { dealer, starter };
}
