/** The reference: facts that take a while to find are fetched when their phase is opened. */

import { make } from "../core/dom.js";
import "../core/share.js";
import { fetchPart } from "../core/taps.js";
import "./answers.js";

/** @param {Event} event */
async function fetchFacts({ target }) {
  const link = target instanceof HTMLDetailsElement && target.querySelector("[data-facts]");
  if (!(link instanceof HTMLAnchorElement)) return;
  const waiting = make("p", link.dataset.facts ?? "");
  link.replaceWith(waiting);
  waiting.replaceWith((await fetchPart(link.href)) ?? link);
}

// A toggle does not bubble.
document.addEventListener("toggle", fetchFacts, true);
