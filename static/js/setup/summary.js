/** Whatever is folded away under More options and will apply, named beside the form's button. */

import { all, fill, one, say } from "../core/dom.js";
import { holds, valuesOf } from "./fields.js";

/** @param {Element} input */
const caption = (input) => input.nextElementSibling?.firstChild?.textContent?.trim() ?? "";

/** A field with no meaning in this game is hidden by a style. */
function applies(/** @type {Element} */ field) {
  const place = field.closest("[data-needs]");
  return !place || getComputedStyle(place).display !== "none";
}

/** @param {HTMLElement} field */
function wordsFor(field) {
  if (field instanceof HTMLTextAreaElement) return field.value.split("\n");
  if (field instanceof HTMLSelectElement) {
    const { dataset, text } = field.selectedOptions[0] ?? field.options[0];
    const usual = field.value === JSON.parse(one("#options").dataset.usual ?? "")[field.name];
    return dataset.says ?? (usual ? "" : `${field.labels[0].textContent}: ${text}`);
  }
  const { type, checked, value, dataset } = /** @type {HTMLInputElement} */ (field);
  if (type !== "text") return checked ? caption(field) : "";
  const name = field.closest("fieldset")?.querySelector("legend")?.textContent ?? "";
  return /^0*$/.test(value.trim()) ? "" : fill(dataset.says, { name, value: value.trim() });
}

/**
 * A set's name, for as long as the fields keep what it goes with.
 * @param {HTMLFormElement} form
 * @param {FormData | URLSearchParams} set
 */
function nameInForce(form, set) {
  const named = new URLSearchParams(String(set.get("named")));
  const kept = [...named.keys()].filter((name) => name !== "name");
  return kept.every((name) => holds(form, name, named.getAll(name))) ? named.get("name") : null;
}

/** @param {HTMLFormElement} form */
function paint(form) {
  const [fold, list] = [one("#options"), one("[name=variant]:checked")];
  const implied = list.matches("[value=ten_hands]") ? "[name=advance]" : "[value=when_made]";
  const fields = all(
    `:is(input, select, textarea):not([name=variant], [name=chosen], ${implied})`,
    fold,
  );
  const said = (/** @type {HTMLElement[]} */ some) =>
    some
      .filter(applies)
      .flatMap(wordsFor)
      .map((words) => words.trim())
      .filter(Boolean);
  const name = nameInForce(form, new FormData(form));
  const numbers = list.matches("[value=chosen]") ? new FormData(form).getAll("chosen") : [];
  const own = list.matches("[value^=own]");
  const phases = numbers.length
    ? `${one(".if-chosen").dataset.says} ${numbers.join(", ")}`
    : caption(list);
  const title = [name, name && (own || list.matches("[value=classic]")) ? "" : phases];
  const extras = said(fields);
  const unusual = Boolean(name) || own || fold.contains(list);
  const words = [...title, ...extras].filter(Boolean);
  say(one("#agreed"), unusual || extras.length ? words.join(" · ") : "");
  const rules = said(fields.filter((field) => field.closest("[data-rules]")));
  one("#printed").hidden = !unusual && !rules.length;
  for (const set of all(".saved-sets button")) {
    const inUse = set.textContent === name && nameInForce(form, valuesOf(set)) === name;
    set.setAttribute("aria-pressed", String(inUse));
  }
  for (const box of all(".boxes button"))
    box.setAttribute("aria-pressed", String(holds(form, "box", valuesOf(box).getAll("box"))));
}

/** @param {HTMLFormElement} form */
export function keepSummary(form) {
  paint(form);
  form.addEventListener("input", () => paint(form));
  document.addEventListener("updated", () => paint(form));
}
