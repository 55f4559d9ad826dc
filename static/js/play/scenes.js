/** What each kind of move looks and sounds like. A beat is how long one card's flight takes. */

import { all, one } from "../core/dom.js";
import { EASING, ended, fly, ground, launch, pause, spotOf } from "./air.js";
import { cheer } from "./celebration.js";
import { faceOf, groupsSpot, handSpot, pileSpot, restingSpot, seatOf } from "./routes.js";
import { sound } from "./sounds.js";

/** @typedef {import("./routes.js").Move} Move */
/** @typedef {(HTMLElement | undefined)[]} Arrivals */

const DEALT = 10;
// However many moves there are to catch up on, a Skip and going out can be seen.
const LEAST_BEAT_MS = 180;

/**
 * Put a move's cards in the air, where its own early copies have got to if it has any.
 * @param {Move} move
 * @param {(Element | undefined)[]} faces
 * @param {import("./air.js").Spot} from
 * @param {import("./air.js").Spot[]} to
 */
function setOff({ underWay }, faces, from, to) {
  const reached = underWay?.map(ground) ?? [];
  return faces.map((face, n) => {
    const start = reached[n] ?? from;
    return launch(face, start, Math.max(start.width, to[n].width));
  });
}

/** @type {(move: Move, arrivals: Arrivals, beat: number) => Promise<HTMLElement[]>} */
async function carry(move, arrivals, beat) {
  const { action, player, target, underWay } = move;
  const toGroup = action === "laid" || action === "hit";
  const pile = action === "drew" ? "draw" : "discard";
  const usual = toGroup ? handSpot(player) : pileSpot(pile);
  const from = action === "took_back" ? groupsSpot(player) : usual;
  const near = toGroup ? groupsSpot(target ?? player) : handSpot(player);
  const to = arrivals.map((card) => (card ? restingSpot(card) : near));
  // A drawn card has a face only if this page holds it.
  const flip = action === "drew" && Boolean(arrivals[0]);
  // From a seat to a group is hardly any way, so such cards are first held up for all to see.
  const width = pileSpot("draw").width * 0.7;
  const heldUp = to.map((spot, n) => ({
    x: Math.min(Math.max(spot.x, width / 2), innerWidth - width / 2),
    y: spot.y + width / 2,
    width,
    angle: 4 * (n - to.length / 2),
  }));
  const via = toGroup && from.width < width ? heldUp : [];
  const faces = action === "drew" ? arrivals : move.cards.map(faceOf);
  const cards = setOff(move, faces, from, via.length ? via : to);
  if (flip) cards[0].classList.add("secret");
  const gap = underWay ? 0 : beat / 12;
  const duration = beat * (underWay ? 0.7 : via.length ? 1.3 : 1);
  await Promise.all(
    cards.map((card, n) => fly(card, to[n], { duration, delay: n * gap, flip, via: via[n] })),
  );
  return cards;
}

/** @type {(move: Move, beat: number) => Promise<HTMLElement[]>} A Skip goes by way of its player. */
async function discard(move, beat) {
  const pile = pileSpot("discard");
  const large = { ...pile, width: pile.width * 1.3 };
  const [card] = setOff(move, [faceOf(move.cards[0])], handSpot(move.player), [pile]);
  if (move.target) {
    const face = all(".who .portrait", seatOf(move.target))[0];
    const over = { ...(face ? spotOf(face) : handSpot(move.target)), angle: -12 };
    await fly(card, { ...over, width: large.width }, { duration: beat });
    await fly(card, { ...over, width: pile.width * (face ? 0.7 : 1) }, { duration: beat / 4 });
    sound("skip");
    shake(move.target, beat);
    await pause(beat);
  }
  await fly(card, pile, { duration: move.underWay && !move.target ? beat * 0.6 : beat });
  return [card];
}

/** @type {(player: string, beat: number) => Promise<unknown>} */
function shake(player, beat) {
  const translate = ["0", "-5px", "5px", "-3px", "3px", "0"];
  return ended(one("#hand, .backs, .who", seatOf(player)).animate({ translate }, beat));
}

/** @type {(move: Move, beat: number) => Promise<HTMLElement[]>} */
async function deal(move, beat) {
  const [from, pile] = [pileSpot("draw"), pileSpot("discard")];
  const seats = all("[data-seat]");
  const dealer = seats.indexOf(seatOf(move.player));
  seats.push(...seats.splice(0, dealer + 1));
  const hands = seats.map((seat) => all("#hand .face, .backs i", seat).slice(0, DEALT));
  const spots = hands.map((hand) => hand.map((card) => spotOf(card)));
  /** @type {Promise<unknown>[]} */
  const flights = [];
  const duration = beat * 0.8;
  for (let round = 0; round < DEALT; round++) {
    for (const [place, hand] of hands.entries()) {
      const [card, to] = [hand[round], spots[place][round]];
      if (!card) continue;
      const delay = ((round + place / hands.length) * beat) / 5;
      const back = launch(undefined, from);
      const arriving = card.animate({ opacity: [0, 0] }, delay + duration);
      const flight = fly(back, to, { duration, delay }).then(() => {
        back.remove();
        arriving.cancel();
      });
      flights.push(flight);
    }
  }
  await Promise.all(flights);
  const card = launch(faceOf(move.cards[0]), from);
  await fly(card, pile, { duration: beat * 0.7, flip: true });
  return [card];
}

/** @type {(beat: number) => Promise<HTMLElement[]>} */
async function refill(beat) {
  const [from, to] = [pileSpot("discard"), pileSpot("draw")];
  const cards = [0, 1, 2, 3, 4].map(() => launch(undefined, from));
  await Promise.all(
    cards.map((card, n) => fly(card, to, { duration: beat, delay: (n * beat) / 6 })),
  );
  return cards;
}

/** @type {(player: string, beat: number) => Promise<unknown>} */
function goOut(player, beat) {
  const face = all(".who .portrait", seatOf(player))[0];
  face?.animate({ scale: [1, 1.6, 1.3, 1.6, 1] }, { duration: beat * 2, easing: EASING });
  cheer(face ? spotOf(face) : pileSpot("discard"));
  return pause(beat * 2.2);
}

/**
 * Resolves once the move's cards have landed, with the copies that are still in the air.
 * @type {(move: Move, arrivals: Arrivals, beat: number) => Promise<HTMLElement[]>}
 */
export async function perform(move, arrivals, beat) {
  const slow = Math.max(beat, LEAST_BEAT_MS);
  if (move.action === "turned_up") return deal(move, beat);
  if (move.action === "discarded") return discard(move, move.target ? slow : beat);
  if (move.action === "refilled") return refill(beat);
  if (arrivals.length) return carry(move, arrivals, beat);
  if (move.action === "lost_turn") await shake(move.player, beat * 0.6);
  if (move.action === "went_out") await goOut(move.player, slow);
  return [];
}
