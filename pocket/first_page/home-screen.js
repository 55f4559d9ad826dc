/** Shows how this browser adds the app to the home screen. */

import { all, onTap } from "./screen.js";

// Only Apple's browsers have this property, and of those only an iPhone's or iPad's have touch.
const apple = navigator.maxTouchPoints > 0 && "standalone" in navigator;
const added =
  Reflect.get(navigator, "standalone") || matchMedia("(display-mode: standalone)").matches;

/** There, the home screen's app has storage of its own, and the browser's is cleared in a week. */
export const mustAddFirst = apple && !added;

/** @type {(Event & {prompt?: () => void}) | undefined} */
let offer;

/** @param {"prompt" | "menu" | "share" | "none"} way */
function showWay(way) {
  for (const part of all("[data-adding]")) part.hidden = added || part.dataset.adding !== way;
}

showWay(apple ? "share" : "menu");
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer = event;
  showWay("prompt");
});
addEventListener("appinstalled", () => showWay("none"));
onTap("[data-adding=prompt]", () => {
  offer?.prompt?.();
  // An offer can be used only once.
  showWay("menu");
});
