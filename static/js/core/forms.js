/** Sending a game's forms, after which the page catches up with the game. */

import { one } from "./dom.js";
import { catchUp, refresh, revision } from "./live.js";
import { post } from "./post.js";
import { fail, inBackground, isPassing, whyNot } from "./sending.js";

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
    const passing = isPassing(reply);
    if (passing && done?.()) return true;
    const again = passing ? () => send(address, values, done) : undefined;
    fail(whyNot(reply), again, passing ? done : undefined);
    if (!passing || done) refresh();
    return false;
  }
  if (reply.location && reply.location !== location.pathname) location.assign(reply.location);
  else catchUp(reply.revision ?? 0);
  return true;
}

/** @param {SubmitEvent} event */
async function submit(event) {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  const [before, { id }] = [revision(), form];
  const gone = "untilDone" in form.dataset ? () => !document.getElementById(id) : undefined;
  const sent = await inBackground(event, (address, values) => send(address, values, gone));
  if (sent === undefined || !form.hasAttribute("data-dirty")) return;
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
}
