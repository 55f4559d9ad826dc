/** A game's Phases tab. */

import "../game/game.js";
import "./reference.js";
