import "./game.js";
import { one } from "../core/dom.js";
import { keepRulesInStep } from "../setup/rules-form.js";
import { keepSummary } from "../setup/summary.js";

const form = /** @type {HTMLFormElement} */ (one("#rules"));
keepRulesInStep(form);
keepSummary(form);
