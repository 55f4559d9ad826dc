/** Set-up for real cards. */

import { all, one } from "../core/dom.js";
import { keepDraft } from "../core/draft.js";
import { offerNames } from "./names.js";
import { readyToStart } from "./new-game.js";

const form = /** @type {HTMLFormElement} */ (one("#setup"));
const dealers = all("#dealer option").slice(1);

keepDraft(form);
offerNames(form, (place, name, hidden) => {
  dealers[place].textContent = name;
  dealers[place].hidden = hidden;
});
readyToStart(form);
