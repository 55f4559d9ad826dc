/** Shows which entries are not saved yet, and asks about any that the server questions. */

import { all, fill, make, onClick, one, onTap, say } from "./dom.js";
import { holdUp, settle, unseen } from "./outbox.js";
import { queued } from "./queue.js";

const dialog = () => /** @type {HTMLDialogElement} */ (one("#review"));
let asked = "";

function paint() {
  const [items, trouble, bar] = [queued(), holdUp(), one("#waiting")];
  const stuck = Boolean(items.length && trouble);
  bar.hidden = !unseen().length;
  document.body.classList.toggle("sending", !bar.hidden);
  document.body.classList.toggle("stuck", stuck);
  const words = stuck ? fill(bar.dataset.waiting, { count: items.length }) : bar.dataset.saving;
  say(one("p", bar), words ?? "");
  one("button", bar).hidden = !stuck;
  if (!stuck) return dialog().close();

  const [{ problem, id }] = items;
  const refused = problem ? "refusal" : "offline";
  const kind = problem?.question ?? refused;
  const why = one("#review-why");
  say(why, trouble?.error ?? why.dataset.offline ?? "");
  one("#review-list").replaceChildren(...items.map((item) => make("li", item.words)));
  for (const button of all("#review [data-for]")) {
    button.hidden = !button.dataset.for?.includes(kind);
  }
  if (problem && asked !== id + kind) {
    asked = id + kind;
    if (!dialog().open) dialog().showModal();
  }
}

/** @param {string | undefined} choice */
function answer(choice) {
  const [first] = queued();
  dialog().close();
  if (!first || choice === "later") return;
  asked = choice === "change" ? asked : "";
  if (choice === "theirs" || choice === "discard") settle(null);
  if (choice === "mine") settle({ expected: { ...first.expected, ...first.problem?.earlier } });
  if (choice === "sure") settle({ sure: true });
  if (choice === "retry") settle({});
  if (choice === "change") {
    const player = Object.keys(first.entries)[0];
    const page = document.querySelector("#pad") ? "" : `${one("#live").dataset.game}sheet`;
    location.assign(`${page}#hand=${first.hand}&player=${player}&only=1`);
  }
}

export function showWaitingEntries() {
  document.addEventListener("queued", paint);
  document.addEventListener("updated", paint);
  onClick("#waiting button", () => dialog().showModal());
  // Over plain http, leaving this page with the connection down leads only to an error page.
  onClick(".tabs a, .top a", (_, tap) => {
    if (holdUp()?.status !== 0 || !queued().length || navigator.serviceWorker?.controller) return;
    tap.preventDefault();
    dialog().showModal();
  });
  onTap("#review [data-answer]", (button) => answer(button.dataset.answer));
}
