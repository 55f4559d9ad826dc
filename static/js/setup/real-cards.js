/** Set-up: more fields on demand, and recent names in one tap. */

import { all, onClick, one } from "../core/dom.js";
import { keepDraft } from "../core/draft.js";
import { readyToStart } from "./new-game.js";

const form = /** @type {HTMLFormElement} */ (one("#setup"));
const names = /** @type {HTMLInputElement[]} */ (all("[data-name]"));
const chips = all(".chips button");
let shown = 4;

const same = (/** @type {string} */ name) => (/** @type {HTMLInputElement} */ field) =>
  field.value.trim().toLowerCase() === name.toLowerCase();

function paint() {
  for (const [place, field] of names.entries()) {
    if (field.value) shown = Math.max(shown, place + 1);
  }
  const dealers = all("#dealer option").slice(1);
  for (const [place, field] of names.entries()) {
    field.parentElement?.toggleAttribute("hidden", place >= shown);
    dealers[place].textContent = field.value.trim() || (field.labels?.[0].textContent ?? "");
    dealers[place].hidden = place >= shown;
  }
  one("#add-player").hidden = shown === names.length;
  for (const chip of chips) {
    chip.setAttribute("aria-pressed", String(names.some(same(chip.textContent ?? ""))));
  }
}

// Without JavaScript the other fields are simply folded away.
one(".names").append(...all("#more-players .field"));
one("#more-players").remove();
for (const group of all(".chips")) group.hidden = false;
keepDraft(form);
paint();

form.addEventListener("input", paint);
readyToStart(form);
onClick("#add-player", () => {
  shown += 1;
  paint();
  names[shown - 1].focus();
});
onClick(".chips button", (chip) => {
  const name = chip.textContent ?? "";
  const seated = names.find(same(name));
  const field = seated ?? names.find(same(""));
  if (field) field.value = seated ? "" : name;
  form.dispatchEvent(new Event("input"));
});
// The keyboard's Next key moves on. On a blank field it starts the game.
for (const [place, field] of names.slice(0, -1).entries()) {
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !field.value.trim()) return;
    event.preventDefault();
    shown = Math.max(shown, place + 2);
    paint();
    names[place + 1].focus();
  });
}
