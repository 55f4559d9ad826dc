/** Posting one waiting entry, which any page may do. */

import { post } from "../core/post.js";
import { drop } from "./queue.js";

/**
 * Each of a game's tabs must go on showing an entry that another has sent, until its own page does.
 * @param {string} board
 */
export const tabsOf = (board) => new BroadcastChannel(`saved:${board}`);

/**
 * One that is saved leaves the queue.
 * @param {import("./queue.js").Item} item
 * @param {string} board
 * @param {BroadcastChannel} tabs
 * @param {string} [token]
 */
export async function deliver(item, board, tabs, token) {
  const { id, hand, entries, expected, sure, seen, guessed, at, terms } = item;
  const waited = Math.max(0, Date.now() - (at ?? Date.now())) / 1000;
  const body = JSON.stringify({ id, hand, entries, expected, sure, seen, guessed, waited, terms });
  const reply = await post(`${board}entries`, body, { token });
  if (reply.revision) {
    tabs.postMessage({ item, revision: reply.revision });
    drop(item);
  }
  return reply;
}
