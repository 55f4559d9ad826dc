/** Dragging a card by finger or mouse: along the hand, onto a group or a pile, or off a pile. */

import { all, one } from "../core/dom.js";
import { ground, launch, put, spotOf } from "./air.js";
import { heldCards, holdPlace, moveTo } from "./arrangement.js";
import { returnCard } from "./own-move.js";

/** @typedef {import("./air.js").Spot} Spot */

const SLOP_PX = 10;
const REACH_PX = 22;
const GHOST_CLICK_MS = 400;

/** @type {{source: HTMLElement, pointer: number, x: number, y: number} | undefined} */
let press;
/** @type {{face: HTMLElement, card: HTMLElement, home: Spot, at: Spot, putBack: () => void} | undefined} */
let drag;
/** @type {HTMLElement | undefined} */
let aimed;
let droppedAt = Number.NEGATIVE_INFINITY;

/** @type {(element: HTMLElement, point: {x: number, y: number}) => number} */
function distance(element, { x, y }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/** @type {(elements: HTMLElement[], point: {x: number, y: number}) => HTMLElement | undefined} */
function nearest(elements, point) {
  const near = elements.filter((element) => distance(element, point) <= REACH_PX);
  return near.sort((a, b) => distance(a, point) - distance(b, point))[0];
}

/** Every update of the page wipes the marks. */
export function paintDrag() {
  drag?.face.classList.toggle("lifted", press?.source.id !== "draw-pile");
  for (const place of all(".aimed")) place.classList.remove("aimed");
  aimed?.classList.add("aimed");
}

/** Put the card back, if one is being dragged. */
export function cancelDrag() {
  if (drag) returnCard(drag.card, drag.face, press?.source.id === "draw-pile");
  press = drag = aimed = undefined;
  paintDrag();
}

/**
 * @param {object} hooks
 * @param {(card: HTMLElement) => void} hooks.lift A card has left the hand.
 * @param {(source: HTMLElement, place: HTMLElement | undefined, at: Spot) => boolean} hooks.drop
 *   Whether that started a move.
 */
export function watchDrags({ lift, drop }) {
  document.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    cancelDrag();
    droppedAt = Number.NEGATIVE_INFINITY;
    const { target, pointerId: pointer, clientX: x, clientY: y } = event;
    const source = target instanceof Element && target.closest("#hand button, .pile[data-move]");
    if (source instanceof HTMLElement && !event.button) press = { source, pointer, x, y };
  });

  document.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
    if (pointerId !== press?.pointer) return;
    const { source } = press;
    const [dx, dy, held] = [x - press.x, y - press.y, source.matches(".held")];
    if (!source.isConnected) return cancelDrag();
    if (!drag) {
      if (Math.hypot(dx, dy) < SLOP_PX) return;
      const face = one(held ? ".face" : ".back, #discards > :last-child", source);
      const home = spotOf(face);
      const card = launch(face.matches(".back") ? undefined : face, home, home.width * 1.1);
      card.classList.add("secret");
      drag = { face, card, home, at: home, putBack: holdPlace(source) };
      if (held) lift(source);
    }
    const { home } = drag;
    const at = { x: home.x + dx, y: home.y + dy, width: home.width * 1.1, angle: 4 };
    drag.at = at;
    const hand = one("#hand");
    const inHand = y > hand.getBoundingClientRect().top;
    const places = inHand ? [] : all("[data-place]:enabled:not([data-move])");
    if (!held) aimed = dy > home.width / 2 ? hand : undefined;
    else aimed = nearest(places, { x, y }) ?? nearest(places, at);
    const under = held && inHand && nearest(heldCards(), { x, y });
    if (under) moveTo(source, heldCards().indexOf(under));
    // On its way to the table a card crosses its neighbours, which is no wish to arrange them.
    if (held && !inHand) drag.putBack();
    put(drag.card, at);
    paintDrag();
  });

  document.addEventListener("pointerup", ({ pointerId, timeStamp }) => {
    if (pointerId !== press?.pointer) return;
    if (drag) {
      droppedAt = timeStamp;
      const { card, face, at } = drag;
      face.classList.remove("lifted");
      if (drop(press.source, aimed, at)) {
        ground(card);
        drag = undefined;
      } else face.classList.toggle("lifted", !face.matches(".back"));
    }
    cancelDrag();
  });
  document.addEventListener("pointercancel", cancelDrag);
  // Chromium would take a quick drag for a fling, and the next tap as only stopping that.
  document.addEventListener("touchmove", (event) => drag && event.preventDefault(), {
    passive: false,
  });

  // A browser follows a drag with a click, on the card or on what is beneath it.
  addEventListener(
    "click",
    (click) => {
      if (click.detail && click.timeStamp - droppedAt < GHOST_CLICK_MS) click.stopPropagation();
    },
    true,
  );
}
