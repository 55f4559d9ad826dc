/** After an update, the race's lanes and tokens slide from where they were. */

import { all, one } from "../core/dom.js";

const SLIDE = { duration: 800, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

/** Offsets ignore transforms, so a slide that is still running does not upset them. */
const measure = () =>
  new Map(
    all(".lane").map((lane) => {
      const trail = lane.querySelector(".trail");
      const reach = trail instanceof HTMLElement ? trail.offsetWidth : 0;
      return [lane, { top: lane.offsetTop, at: lane.dataset.at, reach }];
    }),
  );

/** @type {(part: HTMLElement, ...from: string[]) => void} */
function slide(part, ...from) {
  const sliding = part.animate({ transform: [...from, "none"] }, SLIDE);
  // The race comes into view only once a digital hand's last cards have landed.
  if (!document.body.matches(".moving")) return;
  sliding.pause();
  document.addEventListener("settled", () => sliding.play(), { once: true });
}

export function moveRace() {
  let before = measure();
  document.addEventListener("updating", () => {
    before = measure();
  });
  document.addEventListener("updated", () => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const [lane, now] of measure()) {
      const was = before.get(lane) ?? now;
      if (was.top !== now.top) slide(lane, `translateY(${was.top - now.top}px)`);
      if (was.at === now.at || !now.reach) continue;
      slide(one(".trail", lane), `scaleX(${was.reach / now.reach})`);
      slide(one(".pawn", lane), `translateX(${was.reach - now.reach}px)`);
      slide(one(".needs", lane), "scaleY(0)", "scaleY(0)");
    }
  });
}
