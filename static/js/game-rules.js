import "./game.js";
import { one } from "./dom.js";
import { keepRulesInStep } from "./rules-form.js";

keepRulesInStep(one("#rules"));
