/** What both set-ups do: say what Start game will start, and start a new game on each visit. */

import { all, one, say } from "../core/dom.js";
import { keepRulesInStep } from "./rules-form.js";

/** @param {Element} input */
const caption = (input) => input.nextElementSibling?.firstChild?.textContent?.trim() ?? "";

/** @param {HTMLElement} element */
function changedChoice(element) {
  const { options, selectedIndex, labels } = /** @type {HTMLSelectElement} */ (element);
  const usual = [...options].find((option) => option.defaultSelected) ?? options[0];
  return usual.selected ? [] : [`${labels[0].textContent}: ${options[selectedIndex].text}`];
}

/** The choices under More options, named beside Start game. Returns whether there are any. */
function showAgreed() {
  const [fold, list] = [one("#options"), one("[name=variant]:checked")];
  const implied = list.matches("[value=ten_hands]") ? "[name=advance]" : "[value=when_made]";
  const ticked = all(`input:checked:not([name=variant], [name=chosen], ${implied})`, fold);
  const extras = [...ticked.map(caption), ...all("select", fold).flatMap(changedChoice)];
  const any = extras.length > 0 || fold.contains(list);
  say(one("#agreed"), any ? [caption(list), ...extras].join(" · ") : "");
  return any;
}

/** The server takes the same seed again for the same tap again, and opens the same game. */
function reseed() {
  const words = [...crypto.getRandomValues(new Uint32Array(2))];
  one("[name=seed]").setAttribute("value", words.map((word) => word.toString(16)).join(""));
}

/** @param {HTMLFormElement} form */
export function readyToStart(form) {
  keepRulesInStep(form);
  if (showAgreed()) one("#options").toggleAttribute("open", true);
  form.addEventListener("input", showAgreed);
  // Back can bring this page out of a cache, with the seed that it has already used.
  addEventListener("pageshow", reseed);
}
