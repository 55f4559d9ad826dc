/** Digital set-up: empty seats appear on demand. */

import { all, onClick, one } from "../core/dom.js";
import { keepDraft } from "../core/draft.js";
import { readyToStart } from "./new-game.js";

const form = /** @type {HTMLFormElement} */ (one("#setup"));
const seats = all(".opponent");
const holder = (/** @type {Element} */ seat) =>
  /** @type {HTMLSelectElement} */ (one("select", seat));

keepDraft(form);
for (const seat of seats.slice(1)) {
  seat.hidden = !holder(seat).value && !seat.querySelector("input")?.value;
}
one("#add-player").hidden = !seats.some((seat) => seat.hidden);
readyToStart(form);

onClick("#add-player", (button) => {
  const next = seats.find((seat) => seat.hidden);
  if (!next) return;
  next.hidden = false;
  holder(next).value = holder(seats[seats.indexOf(next) - 1]).value;
  holder(next).focus();
  button.hidden = !seats.some((seat) => seat.hidden);
  form.dispatchEvent(new Event("input"));
});
