/** Cards in the air: copies above the page, which move by transforms alone and take no taps. */

import { all, one } from "../core/dom.js";

/**
 * Where a card lies on the screen: its middle, its width and its angle in degrees.
 * @typedef {{x: number, y: number, width: number, angle: number}} Spot
 */

export const EASING = "cubic-bezier(0.3, 0.1, 0.2, 1)";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
export const isStill = () => calm.matches;

/**
 * @param {HTMLElement} element
 * @param {number} [width] For a place that is not itself a card.
 * @returns {Spot}
 */
export function spotOf(element, width) {
  const box = element.getBoundingClientRect();
  const { a, b } = new DOMMatrix(getComputedStyle(element).transform);
  return {
    x: box.x + box.width / 2,
    y: box.y + box.height / 2,
    width: width ?? element.offsetWidth * Math.hypot(a, b),
    angle: (Math.atan2(b, a) * 180) / Math.PI,
  };
}

/** @type {(card: HTMLElement, spot: Spot, turned?: number) => string} */
function pose(card, { x, y, width, angle }, turned = 1) {
  const scale = width / Number(card.dataset.width);
  const place = `translate(${x}px, ${y}px) translate(-50%, -50%)`;
  return `${place} rotate(${angle}deg) scale(${scale * turned}, ${scale})`;
}

/** @type {(card: HTMLElement, spot: Spot) => void} */
export function put(card, spot) {
  card.style.transform = pose(card, spot);
}

/**
 * A copy of a card's face in the air, or with no face, a back.
 * @param {Element | undefined} face
 * @param {Spot} spot
 * @param {number} width The largest that it will be, so that it stays sharp.
 */
export function launch(face, spot, width = spot.width) {
  const card = /** @type {HTMLElement} */ (face?.cloneNode(true) ?? document.createElement("span"));
  card.classList.remove("awaited", "lifted", "spare");
  if (!face) card.className = "face back";
  card.dataset.width = String(width);
  card.style.setProperty("--card-width", `${width}px`);
  put(card, spot);
  one("#air").append(card);
  return card;
}

/** @type {(animation: Animation) => Promise<unknown>} One that is cancelled has ended too. */
export const ended = (animation) => animation.finished.catch(() => {});

/**
 * The card stays where it lands. With `flip` it turns face up, and `via` is a spot on its way.
 * @param {HTMLElement} card
 * @param {Spot} to
 * @param {{duration: number, delay?: number, flip?: boolean, via?: Spot}} timing
 */
export function fly(card, to, { duration, delay = 0, flip = false, via }) {
  const start = card.style.transform;
  put(card, to);
  const first = flip ? start.replace(/scale\([^,]+/, "scale(0.05") : start;
  const transform = [first, ...(via ? [pose(card, via)] : []), pose(card, to)];
  /** @type {KeyframeAnimationOptions} */
  const timing = { duration, delay, easing: via ? "ease-in-out" : EASING, fill: "backwards" };
  return ended(card.animate({ transform }, isStill() ? 0 : timing));
}

/**
 * Take a card out of the air, and say where it had got to.
 * @param {HTMLElement} card
 */
export function ground(card) {
  const spot = card.isConnected ? spotOf(card) : undefined;
  card.remove();
  return spot;
}

/** @type {(duration: number) => Promise<unknown>} It is hurried along with the cards. */
export const pause = (duration) => ended(one("#air").animate([], duration));

export function hurryAir() {
  for (const animation of one("#air").getAnimations({ subtree: true })) animation.playbackRate = 4;
}

/** @param {string} which */
export function sweep(which) {
  for (const card of all(`#air > ${which}`)) {
    for (const animation of card.getAnimations()) animation.cancel();
    card.remove();
  }
}
