/** Forms are sent in the background, so a failure keeps the page and what was typed. */

import { onClick, one, say } from "./dom.js";

/** @type {(() => void) | undefined} */
let retry;
/** @type {(() => boolean) | undefined} */
let overtaken;

/**
 * @param {string} words
 * @param {() => void} [again]
 * @param {() => boolean} [past] Whether an update of the page has overtaken the failure.
 */
export function fail(words, again, past) {
  [retry, overtaken] = [again, past];
  one("#failure").hidden = !words;
  one("#failure-retry").hidden = !again;
  say(one("#failure p"), words);
}

/** @type {(reply: import("./post.js").Reply) => boolean} Whether another try could do better. */
export const isPassing = ({ status }) => status === 0 || status >= 500;

/** @type {(reply: import("./post.js").Reply) => string} */
export const whyNot = ({ error }) => error ?? one("#failure").dataset.unsent ?? "";

/**
 * Takes over from the browser. Resolves to nothing if the form is already on its way.
 * @template T
 * @param {SubmitEvent} event
 * @param {(address: string, values: URLSearchParams) => Promise<T>} send
 */
export async function inBackground(event, send) {
  const [form, button] = [/** @type {HTMLFormElement} */ (event.target), event.submitter];
  event.preventDefault();
  if (form.hasAttribute("data-sending")) return undefined;
  const values = new URLSearchParams();
  for (const [name, value] of new FormData(form)) values.append(name, String(value));
  if (button instanceof HTMLButtonElement && button.name) values.set(button.name, button.value);
  form.toggleAttribute("data-sending", true);
  button?.setAttribute("aria-busy", "true");
  // A field called "action" hides the form's own property.
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const outcome = await send(address ?? location.href, values);
  form.removeAttribute("data-sending");
  button?.removeAttribute("aria-busy");
  return outcome;
}

document.addEventListener("updated", () => overtaken?.() && fail(""));
onClick("#failure-retry", () => retry?.());
onClick("#failure-close", () => fail(""));
