/** Check my hand, inside a game whose rules may change meanwhile. */

import { check } from "./checker.js";
import "./game.js";

document.addEventListener("updated", check);
