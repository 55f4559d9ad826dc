/**
 * Choices that set other fields. A `use` button fills in the values that it holds. Ten hands is
 * Classic with everyone moving on, so choosing either shows in the other's buttons.
 */

import { one } from "../core/dom.js";
import { fillIn, holds, valuesOf } from "./fields.js";

/** @param {HTMLFormElement} form */
export function keepRulesInStep(form) {
  const radio = (/** @type {string} */ selector) =>
    /** @type {HTMLInputElement} */ (one(selector, form));
  const chosen = (/** @type {string} */ name) => radio(`[name=${name}]:checked`).value;
  const choose = (/** @type {string} */ value) => {
    radio(`[type=radio][value=${value}]`).checked = true;
  };
  // The way to move on that applies when Ten hands does not.
  let way = "";

  function readWay() {
    way = chosen("variant") === "ten_hands" ? "when_made" : chosen("advance");
  }

  /** @param {{target: EventTarget | null}} input */
  function follow({ target }) {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (name === "advance") {
      way = value;
      if (["classic", "ten_hands"].includes(chosen("variant")))
        choose(way === "every_hand" ? "ten_hands" : "classic");
    } else if (name === "variant") {
      if (value === "classic" && way === "every_hand") way = "when_made";
      choose(value === "ten_hands" ? "every_hand" : way);
    }
  }

  /** @param {URLSearchParams} values */
  function use(values) {
    if (values.has("box")) {
      // What the last box set goes back to the printed rule, unless it was changed since.
      const printed = valuesOf(one("#printed", form));
      for (const [name, value] of valuesOf(one(".boxes [aria-pressed=true]", form))) {
        if (!values.has(name) && holds(form, name, [value]))
          values.set(name, printed.get(name) ?? "");
      }
    }
    fillIn(form, values);
    const set = ["advance", "variant"].filter((name) => values.has(name));
    if (set.length === 1) follow({ target: radio(`[name=${set[0]}]:checked`) });
    else if (set.length) readWay();
    form.dispatchEvent(new Event("input", { bubbles: true }));
  }

  form.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("[name=use]");
    if (!button) return;
    event.preventDefault();
    use(valuesOf(button));
  });
  readWay();
  document.addEventListener("updated", () => form.hasAttribute("data-dirty") || readWay());
  // Capturing, so that whatever else listens sees both choices.
  form.addEventListener("input", follow, true);
  // Someone quick may have chosen before this script arrived.
  const last = chosen("variant") === "ten_hands" ? "variant" : "advance";
  follow({ target: radio(`[name=${last}]:checked`) });
}
