/** A digital game's big screen, where cards travel as they do on the phones. */

import { showMoves } from "../play/moves.js";
import { fit } from "./screen.js";

// Before the other listeners: they must know whether the table is still in view.
document.addEventListener("updated", () => showMoves(), { capture: true });
document.addEventListener("settled", fit);
showMoves();
