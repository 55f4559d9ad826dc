import "./game.js";
import { one } from "../core/dom.js";
import { keepDraft } from "../core/draft.js";

const form = /** @type {HTMLFormElement} */ (one("#heading"));
// A live update would replace a restored draft, unless the form counts as typed in.
if (keepDraft(form)) form.dispatchEvent(new Event("input", { bubbles: true }));
