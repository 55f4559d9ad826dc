/** Sends a hand's plain form in the background, so that with no answer what was typed stays. */

import { onClick, one, say } from "../core/dom.js";
import { patience } from "../core/post.js";

/** @type {HTMLFormElement | undefined} */
let latest;

/** The server knows a repeat, so trying again is safe. */
async function send(/** @type {HTMLFormElement} */ form) {
  const failure = one("#failure");
  [latest, failure.hidden] = [form, true];
  try {
    const body = new URLSearchParams();
    for (const [name, value] of new FormData(form)) body.append(name, String(value));
    const signal = AbortSignal.timeout(patience());
    const reply = await fetch(form.action, { method: "POST", body, signal });
    if (reply.redirected) return location.assign(reply.url);
    if (reply.status >= 500) throw new Error(reply.statusText);
    const page = document.createElement("template");
    page.innerHTML = await reply.text();
    one("main").replaceChildren(...one("main", page.content).childNodes);
    scrollTo(0, 0);
  } catch {
    failure.hidden = false;
    say(one("p", failure), failure.dataset.unsent ?? "");
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  event.preventDefault();
  send(form);
});
onClick("#failure-retry", () => latest && send(latest));
onClick("#failure-close", () => {
  one("#failure").hidden = true;
});
