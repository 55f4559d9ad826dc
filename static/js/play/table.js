/** The digital table. The server lists the legal moves; this shows them and sends the chosen one. */

import "../game/game.js";
import { all, fill, make, onClick, one, say } from "../core/dom.js";
import { send } from "../core/forms.js";
import { live, refresh } from "../core/live.js";
import { post } from "../core/post.js";
import { fail } from "../core/sending.js";
import { sweep } from "./air.js";
import { arrange, heldCards, leaving, nudge, slideFromHere, sort } from "./arrangement.js";
import { paintCover } from "./cover.js";
import { cancelDrag, paintDrag, watchDrags } from "./drag.js";
import {
  advise,
  isPicking,
  paintHand,
  places,
  resetHand,
  select,
  selectedCards,
  toggle,
} from "./held-cards.js";
import { hurry, showMoves } from "./moves.js";
import { claimMove, forgetMove, paintMove, returnMove, startMove } from "./own-move.js";
import { sound } from "./sounds.js";

/** @typedef {import("./air.js").Spot} Spot */

const chooser = /** @type {HTMLDialogElement} */ (one("#choose"));
let position = live().dataset.position;
let shown = live().dataset.shown;
let ours = "ours" in live().dataset;
let moved = false;
let byKeyboard = false;
let deadline = 0;
let unannounced = false;
let slide = () => {};

/**
 * One move for each position, however quickly someone taps.
 * @param {string} move
 * @param {Spot} [dropped] Where a drag let go of its card.
 */
async function play(move, dropped) {
  chooser.close();
  if (moved) return;
  moved = true;
  const chosen = selectedCards().length ? selectedCards() : all("#hand :is(.hinted, .suggested)");
  const held = leaving(move.match(/\b[A-Z]\d*/g) ?? [], chosen);
  if (held.length === 1 && held[0] !== chosen[0]) select(held);
  hurry();
  const values = new URLSearchParams({ move, position: position ?? "" });
  await startMove(move, held, dropped);
  const played = () => live().dataset.position !== values.get("position");
  if ((await send(`${live().dataset.game}move`, values, played)) || played()) return;
  moved = false;
  returnMove();
}

/**
 * @param {string} question
 * @param {HTMLElement[]} choices
 * @param {Spot} [dropped]
 */
function choose(question, choices, dropped) {
  if (!question) return void play(choices[0].dataset.move ?? "", dropped);
  say(one("#choose-title"), question);
  one("#choices").replaceChildren(...choices);
  chooser.showModal();
}

/**
 * @param {string} place
 * @param {Spot} [dropped]
 */
function putOn(place, dropped) {
  const [question, moves] = places()[place] ?? [];
  const choices = moves?.map(([move, label]) => {
    const victim = document.querySelector(`#skips [data-move="${move}"]`)?.cloneNode(true);
    const button = victim instanceof HTMLElement ? victim : make("button", label);
    button.dataset.move = move;
    return button;
  });
  if (choices && !moved) choose(question ?? "", choices, dropped);
}

/** @type {(source: HTMLElement, place: HTMLElement | undefined, at: Spot) => boolean} */
function drop(source, place, at) {
  if (moved) return false;
  if (!place) select([]);
  else if (source.dataset.move) play(source.dataset.move, at);
  else putOn(place.dataset.place ?? "", at);
  return moved;
}

/**
 * Ask the server something about this position.
 * @param {HTMLElement} button
 * @param {string} page
 * @param {Record<string, string>} values
 */
async function consult(button, page, values = {}) {
  const askedAt = `${position} ${shown}`;
  fail("");
  button.setAttribute("aria-busy", "true");
  const reply = await post(live().dataset.game + page, new URLSearchParams(values));
  button.removeAttribute("aria-busy");
  if (reply.status !== 200) fail(reply.error ?? one("#failure").dataset.unsent ?? "");
  return reply.status === 200 && askedAt === `${position} ${shown}` ? reply : undefined;
}

async function layDown() {
  const ways = make("div");
  const cards = selectedCards().map((card) => card.dataset.card);
  const picked = isPicking() && (await consult(one("#act"), "ways", { cards: cards.join(" ") }));
  if (isPicking() && !picked) return;
  ways.innerHTML = picked ? (picked.html ?? "") : one("#lays").innerHTML;
  const choices = all("button", ways);
  choose(choices.length > 1 ? (chooser.dataset.ways ?? "") : "", choices);
}

async function showHint() {
  const hint = await consult(one("#hint"), "hint");
  if (!hint) return;
  resetHand();
  advise(hint.words ?? "", hint);
  paintHand();
}

function tick() {
  const seconds = Math.max(0, Math.round((deadline - performance.now()) / 1000));
  for (const timer of all(".timer")) say(timer, fill(timer.dataset.text, { seconds }));
}

/** A hint, a selection, a question and a card in the air all tell of the hand that was there. */
function putAway() {
  cancelDrag();
  sweep(".secret");
  for (const status of all("#arranged")) say(status, "");
  resetHand();
  chooser.close();
}

/** The cards go at once, even if the server cannot be told. */
function hide() {
  putAway();
  document.body.classList.add("hiding");
}

function keepFocus() {
  if (!byKeyboard || !ours || document.activeElement?.matches("button:enabled, a, ul")) return;
  const next = ["#draw-pile:enabled", "#act:enabled", "#hand .drawn", ".own button:enabled"];
  next.flatMap((selector) => all(selector))[0]?.focus();
}

/** Once the cards have landed, which is when it looks like their turn. */
function announceTurn() {
  if (!unannounced || document.body.matches(".moving")) return;
  unannounced = false;
  sound("turn");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
}

function update() {
  const now = live().dataset;
  const [passed, movedOn] = [now.shown !== shown, now.position !== position];
  // A card that was selected early stays selected through other players' moves, until the hand ends.
  if (movedOn && (ours || document.querySelector(".over, .just-dealt"))) {
    cancelDrag();
    resetHand();
  }
  unannounced = "ours" in now && (unannounced || !ours);
  [shown, position, ours] = [now.shown, now.position, "ours" in now];
  paintHand();
  showMoves(claimMove);
  if (passed) {
    putAway();
    document.body.classList.remove("hiding");
  }
  if (movedOn) {
    chooser.close();
    moved = false;
  }
  if (passed || movedOn) forgetMove();
  paintMove();
  paintDrag();
  slide();
  announceTurn();
  deadline = performance.now() + 1000 * Number(all(".timer")[0]?.dataset.seconds);
  tick();
  paintCover();
  keepFocus();
}

/** @param {KeyboardEvent} event Arrows go from card to card, and with Shift take the card along. */
function onArrow(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const cards = heldCards();
  const place = cards.indexOf(/** @type {HTMLElement} */ (event.target));
  if (!step || place < 0 || event.altKey || event.metaKey) return;
  event.preventDefault();
  if (event.shiftKey) nudge(cards[place], step);
  else cards[place + step]?.focus();
}

onClick("[data-move]", (button) => play(button.dataset.move ?? ""));
onClick("[data-place]:not([data-move])", (button) => putOn(button.dataset.place ?? ""));
onClick("#act", () => (places().discard ? putOn("discard") : layDown()));
onClick("#hand button", toggle);
onClick("#pick", () => resetHand(!isPicking()));
onClick("#sort", sort);
onClick("#move-left", () => nudge(selectedCards()[0], -1));
onClick("#move-right", () => nudge(selectedCards()[0], 1));
onClick("#hint", showHint);
onClick("#hide button", hide);
watchDrags({ lift: (card) => select([card]), drop });
document.addEventListener("keydown", onArrow);
document.addEventListener("pointerdown", () => document.querySelector(".over") && hurry());
document.addEventListener("click", (event) => {
  byKeyboard = !event.detail;
});
document.addEventListener("updating", (event) => {
  slide = slideFromHere();
  arrange(/** @type {CustomEvent} */ (event).detail);
});
document.addEventListener("updated", update);
document.addEventListener("settled", announceTurn);
document.addEventListener("coverlive", keepFocus);
// The back button can bring a page back as it was left, when the phone is in other hands.
addEventListener("pagehide", () => {
  putAway();
  document.querySelector(".own")?.replaceChildren();
});
addEventListener("pageshow", (event) => event.persisted && refresh());
setInterval(tick, 500);
arrange(document);
update();
