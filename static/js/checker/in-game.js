/** Check my hand, inside a game whose rules may change meanwhile. */

import { check } from "./checker.js";
import "../game/game.js";

document.addEventListener("updated", check);
