/** A form's names: more fields on demand, and recent names in one tap. */

import { all, onClick, one } from "../core/dom.js";

const same = (/** @type {string} */ name) => (/** @type {HTMLInputElement} */ field) =>
  field.value.trim().toLowerCase() === name.toLowerCase();

/**
 * @param {HTMLFormElement} form
 * @param {(place: number, name: string, hidden: boolean) => void} show For what else names them.
 */
export function offerNames(form, show) {
  const names = /** @type {HTMLInputElement[]} */ (all("[data-name]"));
  const chips = all(".chips button");
  let shown = 4;

  function paint() {
    for (const [place, field] of names.entries()) {
      const row = [...(field.parentElement?.querySelectorAll("input") ?? [])];
      const used = row.some((each) => (each.type === "radio" ? each.checked : each.value));
      if (used) shown = Math.max(shown, place + 1);
    }
    for (const [place, field] of names.entries()) {
      field.parentElement?.toggleAttribute("hidden", place >= shown);
      const seat = field.labels?.[0]?.textContent ?? field.placeholder;
      show(place, field.value.trim() || seat, place >= shown);
    }
    one("#add-player").hidden = shown === names.length;
    for (const chip of chips) {
      chip.setAttribute("aria-pressed", String(names.some(same(chip.textContent ?? ""))));
    }
  }

  // Without JavaScript the other fields are simply folded away.
  names[3].parentElement?.after(...names.slice(4).map((field) => field.parentElement ?? field));
  one("#more-players").remove();
  for (const group of all(".chips")) group.hidden = false;
  paint();

  form.addEventListener("input", paint);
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
  // The keyboard's Next key moves on. On a blank field it sends the form.
  for (const [place, field] of names.slice(0, -1).entries()) {
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || !field.value.trim()) return;
      event.preventDefault();
      shown = Math.max(shown, place + 2);
      paint();
      names[place + 1].focus();
    });
  }
}
