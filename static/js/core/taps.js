/**
 * A form that is worked by tapping. Each tap shows at once, and is sent with any others that the
 * server has yet to answer. The answer to the latest then replaces each [data-part].
 */

import { all, one } from "./dom.js";
import { patience } from "./post.js";

/**
 * The part of a page that the server sends to a script, or nothing if it does not answer.
 * @param {string} address
 */
export async function fetchPart(address) {
  try {
    const headers = { Accept: "application/json" };
    const response = await fetch(address, { headers, signal: AbortSignal.timeout(patience()) });
    if (!response.ok) return undefined;
    const template = document.createElement("template");
    template.innerHTML = await response.json();
    return template.content;
  } catch {
    return undefined;
  }
}

/**
 * @param {HTMLElement} form
 * @param {DocumentFragment} fresh
 */
function redraw(form, fresh) {
  for (const part of all("[data-part]", form)) Idiomorph.morph(part, one(`#${part.id}`, fresh));
  for (const panel of all("[data-shown]", form)) panel.hidden = one(`#${panel.id}`, fresh).hidden;
  history.replaceState(null, "", one("#state").dataset.address);
}

/**
 * Returns a function that asks the server again.
 * @param {HTMLElement} element The form.
 * @param {(verb: string, value: string, key: HTMLButtonElement) => void} foresee Shows a tap.
 */
export function answerTaps(element, foresee) {
  const form = /** @type {HTMLFormElement} */ (element);
  let asked = 0;

  async function ask() {
    const mine = ++asked;
    const query = new URLSearchParams();
    for (const [name, value] of new FormData(form)) query.append(name, String(value));
    query.delete("csrf_token");
    // Long text waits for a POST.
    for (const box of form.querySelectorAll("textarea")) query.delete(box.name);
    form.toggleAttribute("data-asking", true);
    const fresh = await fetchPart(`${form.action}?${query}`);
    if (mine !== asked) return;
    one("#unanswered").hidden = Boolean(fresh);
    if (!fresh) return;
    form.removeAttribute("data-asking");
    redraw(form, fresh);
    form.dispatchEvent(new Event("answered"));
  }

  form.addEventListener("submit", (event) => {
    const key = event.submitter;
    if (!(key instanceof HTMLButtonElement) || key.name !== "tap") return;
    event.preventDefault();
    // Kept in the form, so that saving before the answer comes loses nothing.
    const tap = { type: "hidden", name: key.name, value: key.value };
    one("#state").append(Object.assign(document.createElement("input"), tap));
    const [verb, value = ""] = key.value.split(":");
    foresee(verb, value, key);
    ask();
  });
  return ask;
}
