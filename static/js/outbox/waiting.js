/** Shows which entries are not saved yet, and asks about any that the server questions. */

import { all, fill, make, onClick, one, say } from "../core/dom.js";
import { add, holdUp, place, settle, unseen } from "./outbox.js";
import { outstanding, queued } from "./queue.js";

/** @typedef {import("./queue.js").Item} Item */

const MOST_HANDS_OFFERED = 12;

const dialog = () => /** @type {HTMLDialogElement} */ (one("#review"));
let asked = "";

function paint() {
  const [{ item, why }, bar] = [holdUp(), one("#waiting")];
  const kind = why && (item?.problem ? (why.question ?? "refusal") : "offline");
  bar.hidden = !unseen().length;
  bar.dataset.kind = kind ?? "";
  document.body.classList.toggle("sending", !bar.hidden);
  document.body.classList.toggle("stuck", Boolean(kind));
  one("#waiting-review").hidden = !kind;
  say(one("#waiting-why"), (kind === "offline" && why?.error) || "");
  if (!item || !kind) {
    say(one("p", bar), bar.dataset.saving ?? "");
    return dialog().close();
  }

  const waiting = outstanding();
  const count = waiting.length ? fill(bar.dataset.waiting, { count: waiting.length }) : undefined;
  say(one("p", bar), (kind === "early" ? why.error : (count ?? bar.dataset.nothing)) ?? "");
  const reason = one("#review-why");
  say(reason, why.error ?? reason.dataset.offline ?? "");
  redraw("#review-list", inReview(), listed);
  redraw("#review-hands div", handsOffered(item), (hand) => {
    const button = make("button", fill(dialog().dataset.hand, { hand }));
    button.dataset.answer = String(hand);
    return button;
  });
  one("#review-hands").hidden = !handsOffered(item).length;
  for (const part of all("#review [data-for]")) part.hidden = !part.dataset.for?.includes(kind);
  // An early entry goes out by itself, so nobody needs to be stopped for it.
  if (!["offline", "early"].includes(kind) && asked !== item.id + kind) {
    asked = item.id + kind;
    if (!dialog().open) dialog().showModal();
  }
}

/** A question is about one hand, so the others would only distract from it. */
function inReview() {
  const { item } = holdUp();
  const asking = item?.problem && item.problem.question !== "early";
  return outstanding().filter((waiting) => !asking || waiting.item.hand === item.hand);
}

/**
 * Only after a change, so that a retry never takes a button from under a finger.
 * @type {<T>(selector: string, parts: T[], draw: (part: T) => HTMLElement) => void}
 */
function redraw(selector, parts, draw) {
  const [box, drawn] = [one(selector), parts.map(draw)];
  if (box.textContent !== drawn.map((part) => part.textContent).join("")) {
    box.replaceChildren(...drawn);
  }
}

/** @param {{item: Item}} waiting */
function listed({ item: { words } }) {
  const [change, takeBack] = [make("button", words), make("button", "✕")];
  change.dataset.waiting = "change";
  takeBack.dataset.waiting = "take back";
  takeBack.setAttribute("aria-label", fill(dialog().dataset.takeBack, { entry: words }));
  return make("li", change, takeBack);
}

/** @param {Item} item */
function handsOffered({ hand, guessed, problem }) {
  const which = problem?.question === "which";
  if (!which && !(guessed && /clash|doubt/.test(problem?.question ?? ""))) return [];
  const open = problem?.open ?? hand;
  const first = which ? Math.max(1, Math.min(open, hand - (problem?.moved ?? 0))) : hand + 1;
  const last = Math.max(hand + 1 + (problem?.moved ?? 0), guessed ? open + 1 : 0);
  const length = Math.min(last - first + 1, MOST_HANDS_OFFERED);
  return Array.from({ length }, (_, place) => first + place);
}

/** @param {Item} item */
function change({ hand, entries, ticked }) {
  const page = document.querySelector("#pad") ? "" : `${one("#live").dataset.game}sheet`;
  const only = ticked ? "" : "&only=1";
  location.assign(`${page}#hand=${hand}&player=${Object.keys(entries)[0]}${only}`);
}

/** Giving way on one tick keeps the others. */
function undisputed(/** @type {Item} */ { entries, ticked, problem }) {
  const rest = Object.entries(entries).filter(([player]) => !(player in (problem?.earlier ?? {})));
  return ticked && rest.length ? { entries: Object.fromEntries(rest), guessed: false } : null;
}

/** @param {string | undefined} choice */
function answer(choice) {
  const { item } = holdUp();
  dialog().close();
  if (!item || choice === "later") return;
  if (choice === "change") return change(item);
  asked = "";
  const expected = { ...item.expected, ...item.problem?.earlier };
  if (choice === "theirs") settle(item, undisputed(item));
  else if (choice === "discard") settle(item, null);
  else if (choice === "mine") settle(item, { expected, guessed: false });
  else if (choice === "sure") settle(item, { sure: true });
  else if (choice === "retry") settle(item, {});
  else place(item, Number(choice));
}

/** @param {HTMLElement} button */
function amend(button) {
  const place = all("#review-list li").findIndex((line) => line.contains(button));
  const { item, before } = inReview()[place];
  if (button.dataset.waiting === "change") {
    dialog().close();
    return change(item);
  }
  const words = fill(dialog().dataset.takeBack, { entry: item.words });
  const tap = { hand: item.hand, entries: before, expected: item.entries, sure: true, words };
  if (!add(tap)) dialog().close();
}

export function showWaitingEntries() {
  document.addEventListener("queued", paint);
  document.addEventListener("updated", paint);
  onClick("#waiting-review", () => dialog().showModal());
  // Over plain http, leaving this page with the connection down leads only to an error page.
  onClick("#live a:not([href^='#'])", (_, tap) => {
    if (holdUp().why?.status !== 0 || !queued().length || navigator.serviceWorker?.controller)
      return;
    tap.preventDefault();
    dialog().showModal();
  });
  onClick("#review [data-answer]", (button) => answer(button.dataset.answer));
  onClick("#review [data-waiting]", amend);
}
