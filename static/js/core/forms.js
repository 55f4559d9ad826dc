/** A game's forms are sent in the background, so a failure keeps the page and what was typed. */

import { onClick, one, say } from "./dom.js";
import { catchUp, refresh, revision } from "./live.js";
import { post } from "./post.js";

/** @type {(() => void) | undefined} */
let retry;
/** @type {(() => boolean) | undefined} Whether the failure on show has been overtaken. */
let overtaken;

/**
 * @param {string} words
 * @param {() => void} [again]
 */
export function fail(words, again) {
  retry = again;
  overtaken = undefined;
  one("#failure").hidden = !words;
  one("#failure-retry").hidden = !again;
  say(one("#failure p"), words);
}

/**
 * Send values, and say so if that fails. The server knows a repeat, so trying again is safe.
 * @param {string} address
 * @param {URLSearchParams} values
 * @param {() => boolean} [done] Whether the page is past it. A reply can be lost after a save.
 * @returns {Promise<boolean>}
 */
export async function send(address, values, done) {
  fail("");
  const reply = await post(address, values);
  if (reply.status !== 200) {
    const passing = reply.status === 0 || reply.status >= 500;
    if (passing && done?.()) return true;
    const again = passing ? () => send(address, values, done) : undefined;
    fail(reply.error ?? one("#failure").dataset.unsent ?? "", again);
    if (passing) overtaken = done;
    if (!passing || done) refresh();
    return false;
  }
  if (reply.location && reply.location !== location.pathname) location.assign(reply.location);
  else catchUp(reply.revision ?? 0);
  return true;
}

/** @param {SubmitEvent} event */
async function submit(event) {
  const { target: form, submitter: button } = event;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  event.preventDefault();
  if (form.hasAttribute("data-sending")) return;
  const values = new URLSearchParams();
  for (const [name, value] of new FormData(form)) values.append(name, String(value));
  if (button instanceof HTMLButtonElement && button.name) values.set(button.name, button.value);
  form.toggleAttribute("data-sending", true);
  button?.setAttribute("aria-busy", "true");
  const before = revision();
  // A field called "action" hides the form's own property.
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const { id } = form;
  const gone = "untilDone" in form.dataset ? () => !document.getElementById(id) : undefined;
  const sent = await send(address ?? location.href, values, gone);
  form.removeAttribute("data-sending");
  button?.removeAttribute("aria-busy");
  if (!form.hasAttribute("data-dirty")) return;
  if (sent) {
    form.removeAttribute("data-dirty");
    if (revision() > before) refresh();
  } else {
    // They have now been told, so a second try is made on the game as it stands.
    const seen = form.querySelector("[name=seen]");
    seen?.setAttribute("value", one("#live").dataset.seq ?? "");
  }
}

export function sendFormsInBackground() {
  document.addEventListener("submit", submit);
  // Live updates leave a form alone once someone has typed in it.
  document.addEventListener("input", ({ target }) => {
    if (target instanceof Element)
      target.closest("#live form")?.toggleAttribute("data-dirty", true);
  });
  // Typing after a suggested 0 would turn 15 into 150.
  document.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLInputElement && "select" in target.dataset) target.select();
  });
  document.addEventListener("updated", () => overtaken?.() && fail(""));
  onClick("#failure-retry", () => retry?.());
  onClick("#failure-close", () => fail(""));
}
