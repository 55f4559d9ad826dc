/** On a page that stands in for another: shows what was waiting, and goes back when it can. */

import { all, make, one } from "../core/dom.js";
import { gameAddress, root, within } from "../core/site.js";
import { queued } from "./queue.js";

const RETRY_MS = 3000;

/** It asks only for this page, so it learns nothing that a reload would not tell. */
async function comeBack() {
  const asking = { method: "HEAD", signal: AbortSignal.timeout(10_000) };
  const response = !document.hidden && (await fetch(location.href, asking).catch(() => undefined));
  if (response && worthShowing(response)) location.reload();
  else setTimeout(comeBack, RETRY_MS);
}

/** @param {Response} response */
function worthShowing({ status }) {
  return status < 500 && String(status) !== one("[data-passing]").dataset.passing;
}

/** @param {HTMLElement} link */
async function leadToBoard(link) {
  const board = `${root}g/${gameAddress}/`;
  if (!gameAddress || !(await caches.match(board, { ignoreVary: true }))) return;
  link.setAttribute("href", board);
  link.hidden = false;
}

one("#stranded").hidden = !queued().length;
one("#stranded ul").append(...queued().map((item) => make("li", item.words)));
// At its own address, the offline page stands in for nothing.
if (document.querySelector("[data-passing]") && within !== "offline")
  setTimeout(comeBack, RETRY_MS);
all("#kept-board").forEach(leadToBoard);
