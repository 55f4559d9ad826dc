/** Sending something to the server. */

import { all } from "./dom.js";

const PATIENCE_MS = 8000;

/** How long to wait for an answer. A page says so if it needs longer than is usual. */
export function patience(usual = PATIENCE_MS) {
  return Number(all("meta[name=patience]")[0]?.getAttribute("content") ?? usual);
}

/**
 * @typedef {object} Reply
 * @property {number} status 0 if the server did not answer.
 * @property {string} [error]
 * @property {number} [revision]
 * @property {string} [location]
 * @property {Record<number, string>} [earlier]
 * @property {"clash" | "doubt" | "early" | "which"} [question]
 * @property {number} [seq]
 * @property {number} [moved] How far the hands' numbers may have moved.
 * @property {number} [open] The hand that is being entered.
 * @property {string} [html]
 * @property {string} [words]
 * @property {string[]} [points] Selectors for what a hint points at.
 */

/** @type {(page: ParentNode) => string} A game's page has it. Any other form holds its own. */
export const tokenOf = (page) =>
  all("meta[name=csrf-token]", page)[0]?.getAttribute("content") ?? "";

/**
 * @param {string} address
 * @param {BodyInit} body
 * @param {{token?: string, read?: (response: Response) => Promise<Partial<Reply>>}} [how]
 * @returns {Promise<Reply>}
 */
export async function post(address, body, { token = tokenOf(document), read } = {}) {
  try {
    const response = await fetch(address, {
      method: "POST",
      body,
      headers: { Accept: "application/json", "X-CSRFToken": token },
      signal: AbortSignal.timeout(patience()),
    });
    return { ...(await (read?.(response) ?? response.json())), status: response.status };
  } catch {
    return { status: 0 };
  }
}
