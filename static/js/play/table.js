/** The digital table. The server lists the legal moves; this shows them and sends the chosen one. */

import "../game/game.js";
import { all, fill, make, onClick, one, say } from "../core/dom.js";
import { fail, send } from "../core/forms.js";
import { live, refresh } from "../core/live.js";
import { post } from "../core/post.js";
import { paintCover } from "./cover.js";
import {
  advise,
  isPicking,
  paintHand,
  places,
  resetHand,
  selectedCards,
  sortHand,
  switchSort,
  toggle,
} from "./held-cards.js";

const chooser = /** @type {HTMLDialogElement} */ (one("#choose"));
let position = live().dataset.position;
let shown = live().dataset.shown;
let ours = "ours" in live().dataset;
let moved = false;
let byKeyboard = false;
let deadline = 0;

/**
 * One move for each position, however quickly someone taps.
 * @param {string} move
 * @param {HTMLElement[]} moving
 */
async function play(move, moving) {
  chooser.close();
  if (moved) return;
  moved = true;
  for (const element of moving) element.setAttribute("aria-busy", "true");
  const values = new URLSearchParams({ move, position: position ?? "" });
  const played = () => live().dataset.position !== values.get("position");
  if (await send(`${live().dataset.game}move`, values, played)) return;
  moved = false;
  for (const element of moving) element.removeAttribute("aria-busy");
}

/**
 * @param {string} question
 * @param {HTMLElement[]} choices
 */
function choose(question, choices) {
  if (!question) return play(choices[0].dataset.move ?? "", [...selectedCards(), one("#act")]);
  say(one("#choose-title"), question);
  one("#choices").replaceChildren(...choices);
  chooser.showModal();
}

/** @param {string} place */
function putOn(place) {
  const [question, moves] = places()[place] ?? [];
  const choices = moves?.map(([move, label]) => {
    const button = make("button", label);
    button.dataset.move = move;
    return button;
  });
  if (choices) choose(question ?? "", choices);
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

/** The cards go at once, even if the server cannot be told. */
function hide() {
  resetHand();
  document.body.classList.add("hiding");
}

function keepFocus() {
  const lost = !document.activeElement?.matches("button:enabled, a");
  const next = "#draw-pile:enabled, #hand .drawn, .own button:enabled";
  if (byKeyboard && lost && ours) all(next)[0]?.focus();
}

function update() {
  const now = live().dataset;
  if (now.shown !== shown) {
    // A hint, a selection and a question all tell of the hand that was there.
    resetHand();
    chooser.close();
    document.body.classList.remove("hiding");
    shown = now.shown;
  }
  if (now.position !== position) {
    // A card that was selected early stays selected through other players' moves.
    if (ours) resetHand();
    chooser.close();
    moved = false;
    position = now.position;
  }
  if ("ours" in now && !ours && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  ours = "ours" in now;
  paintHand();
  deadline = performance.now() + 1000 * Number(all(".timer")[0]?.dataset.seconds);
  tick();
  paintCover();
  keepFocus();
}

onClick("[data-move]", (button) => play(button.dataset.move ?? "", [button, ...selectedCards()]));
onClick("[data-place]:not([data-move])", (button) => putOn(button.dataset.place ?? ""));
onClick("#act", () => (places().discard ? putOn("discard") : layDown()));
onClick("#hand button", toggle);
onClick("#pick", () => resetHand(!isPicking()));
onClick("#sort", switchSort);
onClick("#hint", showHint);
onClick("#hide button", hide);
document.addEventListener("click", (event) => {
  byKeyboard = !event.detail;
});
document.addEventListener("updating", (event) =>
  sortHand(/** @type {CustomEvent} */ (event).detail),
);
document.addEventListener("updated", update);
document.addEventListener("coverlive", keepFocus);
// The back button can bring a page back as it was left, when the phone is in other hands.
addEventListener("pagehide", () => document.querySelector(".own")?.replaceChildren());
addEventListener("pageshow", (event) => event.persisted && refresh());
setInterval(tick, 500);
sortHand(document);
update();
