/** After an update, the race's lanes and tokens slide from where they were. */

import { all } from "../core/dom.js";

const SLIDE = { duration: 800, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

/** Offsets ignore transforms, so a slide that is still running does not upset them. */
const measure = () =>
  new Map(
    all(".lane, .pawn, .trail").map((part) => [
      part,
      { left: part.offsetLeft, top: part.offsetTop, width: part.offsetWidth },
    ]),
  );

export function moveRace() {
  let before = measure();
  document.addEventListener("updating", () => {
    before = measure();
  });
  document.addEventListener("updated", () => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const [part, now] of measure()) {
      const was = before.get(part) ?? now;
      /** @param {string} from */
      const slide = (from) => part.animate({ transform: [from, "none"] }, SLIDE);
      if (part.matches(".lane") && was.top !== now.top) slide(`translateY(${was.top - now.top}px)`);
      if (part.matches(".trail") && was.width !== now.width)
        slide(`scaleX(${was.width / now.width})`);
      if (part.matches(".pawn") && was.left !== now.left) {
        slide(`translateX(${was.left - now.left}px)`);
        part.nextElementSibling?.animate({ transform: ["scaleY(0)", "scaleY(0)", "none"] }, SLIDE);
      }
    }
  });
}
