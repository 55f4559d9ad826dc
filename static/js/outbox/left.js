/** Sends the entries that were still waiting when their game's page was left. */

import { one } from "../core/dom.js";
import { patience, tokenOf } from "../core/post.js";
import { root } from "../core/site.js";
import { storedKeys } from "../core/stored.js";
import { openCopy } from "./copy.js";
import { deliver, tabsOf } from "./delivery.js";
import { gameOf, prefixOf, queued } from "./queue.js";

// The game is not in this phone's book, so nothing here lacks them. They wait in case it returns.
const SHUT_OUT = [403, 404];

/** @typedef {{sent: number, games: string[]}} Outcome `games` have entries that still wait. */

/** @type {Promise<Outcome> | undefined} */
let sending;

/** @param {string} game */
const boardOf = (game) => `${root}g/${game}/`;

/**
 * In order, and no further than one that is questioned: only the game's own page can ask.
 * @param {string} game
 * @param {Outcome} outcome
 */
async function sendFor(game, outcome) {
  const [board, waiting] = [boardOf(game), () => queued(prefixOf(game))];
  try {
    const page = await fetch(board, { signal: AbortSignal.timeout(patience()) });
    if (SHUT_OUT.includes(page.status)) return;
    const head = (await page.text()).match(/<meta name="csrf-token"[^>]*>/)?.[0] ?? "";
    const token = tokenOf(new DOMParser().parseFromString(head, "text/html"));
    const tabs = tabsOf(board);
    for (let [item] = waiting(); item && token; [item] = waiting()) {
      if (!(await deliver(item, board, tabs, token)).revision) break;
      outcome.sent += 1;
    }
    tabs.close();
  } catch {}
  if (waiting().length) outcome.games.push(game);
}

async function sendAll() {
  const copy = await openCopy().catch(() => undefined);
  await copy?.restoreAll().catch(console.error);
  /** @type {Outcome} */
  const outcome = { sent: 0, games: [] };
  for (const game of new Set(storedKeys().flatMap((key) => gameOf(key) ?? []))) {
    await sendFor(game, outcome);
    await copy?.renew(prefixOf(game)).catch(console.error);
  }
  copy?.close();
  sending = undefined;
  return outcome;
}

export function sendLeftEntries() {
  sending ??= sendAll();
  return sending;
}

/** @type {(notice: HTMLElement, games: string[]) => void} */
export function showLeft(notice, [game]) {
  notice.hidden = !game;
  if (game) one("a", notice).setAttribute("href", boardOf(game));
}
