/** The big screen. */

import "../game/game.js";
import { one } from "../core/dom.js";
import { refresh } from "../core/live.js";
import { moveRace } from "./race.js";

const LOOK_ROUND_MS = 5000;
const SMALLEST_PERCENT = 60;

/** Nobody can scroll a TV, so long names and phases make everything a little smaller. */
export function fit() {
  const page = document.documentElement;
  for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 4) {
    page.style.setProperty("--fit", String(percent / 100));
    if (document.body.offsetHeight <= innerHeight) break;
  }
}

fit();
addEventListener("resize", fit);
document.addEventListener("updated", fit);
// The notice of a lost connection comes without an update.
new ResizeObserver(fit).observe(one("#alerts"));
moveRace();
// Its stream tells only of this game, and not that the table has taken up an earlier or later one.
setInterval(() => {
  if (!document.hidden && document.querySelector("[data-may-move]")) refresh();
}, LOOK_ROUND_MS);
