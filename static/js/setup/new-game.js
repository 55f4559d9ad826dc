/** What both set-ups do: say what Start game will start, and start a new game on each visit. */

import { all, one } from "../core/dom.js";
import { sendToday } from "../core/today.js";
import { keepRulesInStep } from "./rules-form.js";
import { keepSummary } from "./summary.js";

/** A head start is offered for each seat that shows, under its player's name. */
function showHeadStarts() {
  for (const row of all("[data-start-of]")) {
    const name = /** @type {HTMLInputElement} */ (one(`#${row.dataset.startOf}`));
    const given = [...row.querySelectorAll("input")].some((field) => field.value);
    row.hidden = !given && Boolean(name.closest("[hidden]"));
    one("legend", row).textContent = name.value.trim() || (row.dataset.seat ?? "");
  }
}

/** The server takes the same seed again for the same tap again, and opens the same game. */
function reseed() {
  const words = [...crypto.getRandomValues(new Uint32Array(2))];
  one("[name=seed]").setAttribute("value", words.map((word) => word.toString(16)).join(""));
}

/** @param {HTMLFormElement} form */
export function readyToStart(form) {
  sendToday();
  keepRulesInStep(form);
  showHeadStarts();
  for (const type of ["input", "focusin", "click"]) form.addEventListener(type, showHeadStarts);
  keepSummary(form);
  one("#save_as").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    one("[name=save]").click();
  });
  // Sending the form ended its draft, and Share leads away from it.
  if (all(".saved-now").length) form.dispatchEvent(new Event("input"));
  // Back can bring this page out of a cache, with the seed that it has already used.
  addEventListener("pageshow", reseed);
}
