/** Ten hands is Classic with everyone moving on, so choosing either shows in the other's buttons. */

import { one } from "../core/dom.js";

/** @param {HTMLElement} form */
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

  readWay();
  document.addEventListener("updated", () => form.hasAttribute("data-dirty") || readWay());
  // Capturing, so that whatever else listens sees both choices.
  form.addEventListener("input", follow, true);
  // Someone quick may have chosen before this script arrived.
  const last = chosen("variant") === "ten_hands" ? "variant" : "advance";
  follow({ target: radio(`[name=${last}]:checked`) });
}
