import "./game.js";
import { one } from "../core/dom.js";
import { keepRulesInStep } from "../setup/rules-form.js";

keepRulesInStep(one("#rules"));
