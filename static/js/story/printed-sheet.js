/** A game's printable sheet, which follows the game like its other pages. */

import "../game/game.js";
import "../core/print.js";
