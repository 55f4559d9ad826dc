/** Sending something to the server. */

import { all, one } from "./dom.js";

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

/**
 * @param {string} address
 * @param {BodyInit} body
 * @returns {Promise<Reply>}
 */
export async function post(address, body) {
  const token = one("meta[name=csrf-token]").getAttribute("content") ?? "";
  try {
    const response = await fetch(address, {
      method: "POST",
      body,
      headers: { Accept: "application/json", "X-CSRFToken": token },
      signal: AbortSignal.timeout(patience()),
    });
    return { ...(await response.json()), status: response.status };
  } catch {
    return { status: 0 };
  }
}
