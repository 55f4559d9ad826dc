/** A game's Phases tab. */

import "../game/game.js";
import "./reference.js";

// A tap on a phase on the board leads here, to have it explained.
document.getElementById(location.hash.slice(1))?.querySelector(".phase")?.setAttribute("open", "");
