/** What the board does for anyone who looks at it. */

import "../game/game.js";
import { all } from "../core/dom.js";
import { showSheetBeside } from "./sheet-beside.js";

/** @type {Map<string, number>} The phases that each row last showed as done. */
const shown = new Map();

/** Marks whoever has moved up since this last looked. */
export function cheer() {
  for (const row of all(".row")) {
    const [before, done] = [shown.get(row.id), Number(row.dataset.done)];
    shown.set(row.id, done);
    if (done <= (before ?? done) || matchMedia("(prefers-reduced-motion)").matches) continue;
    for (const part of all(".tile, .token", row)) {
      const hop = { scale: [1, 1.16, 1], rotate: ["0deg", "-5deg", "0deg"] };
      part.animate(hop, { duration: 550, easing: "ease-out" });
    }
  }
}

// After the forecast has been drawn over it, or a late update would move a row down and up again.
document.addEventListener("updated", () => queueMicrotask(cheer));
queueMicrotask(cheer);
for (const place of all("#beside")) showSheetBeside(place);
