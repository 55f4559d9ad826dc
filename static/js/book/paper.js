/** A game from paper: names in one tap, and from total to total with the keyboard's Next key. */

import { all, one } from "../core/dom.js";
import { keepDraft } from "../core/draft.js";
import { sendToday, today } from "../core/today.js";
import { offerNames } from "../setup/names.js";

const form = /** @type {HTMLFormElement} */ (one("#paper"));
const names = /** @type {HTMLInputElement[]} */ (all("[data-name]"));
const [totals, phases] = [all("[data-total]"), all("[data-last-phase]")];
const remember = () => form.dispatchEvent(new Event("input"));

if ("today" in form.dataset) one("#day").setAttribute("value", today());
sendToday();
keepDraft(form);
offerNames(form, (place, name, hidden) => {
  one("label", phases[place]).textContent = name;
  phases[place].hidden = hidden;
});
// The draft outlives a send that fails. The page that says it was saved puts its own in its place.
form.addEventListener("submit", remember);
remember();

form.addEventListener("keydown", (event) => {
  const place = totals.indexOf(/** @type {HTMLElement} */ (event.target));
  if (event.key !== "Enter" || event.isComposing || place < 0) return;
  event.preventDefault();
  const next = totals.find((_, later) => later > place && names[later].value.trim());
  if (next) next.focus();
  else totals[place].blur();
});
