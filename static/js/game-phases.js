/** A game's Phases tab. */

import "./game.js";
import "./reference.js";
