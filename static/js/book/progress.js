/** Long work as a run of short requests, with a bar that shows how far it has got. */

import { all, fill, one, say } from "../core/dom.js";

/** A refusal, in the server's words. */
class Refusal extends Error {}

/**
 * One step. A long one is not given up on, since it shows as waiting.
 * @param {string} address
 * @param {FormData} [body]
 * @returns {Promise<any>}
 */
export async function step(address, body) {
  const method = body ? "POST" : "GET";
  const response = await fetch(address, { method, body, headers: { Accept: "application/json" } });
  const reply = await response.json();
  if (!response.ok) throw new Refusal(reply.error);
  return reply;
}

/**
 * Do the work, with the form's buttons off and its bar showing. If it fails, say why there.
 * @param {HTMLElement} form
 * @param {(show: (done: number, total: number) => void) => Promise<void>} work
 */
export async function withProgress(form, work) {
  const place = one(".progress", form);
  const [bar, words] = [one("progress", place), one("p", place)];
  const buttons = all("button:enabled", form);
  for (const button of buttons) button.toggleAttribute("disabled", true);
  place.hidden = bar.hidden = false;
  bar.removeAttribute("value");
  words.className = words.textContent = "";
  place.scrollIntoView({ block: "nearest" });
  try {
    await work((done, total) => {
      bar.setAttribute("value", String(total ? done / total : 1));
      say(words, fill(place.dataset.counted, { done, total }));
    });
  } catch (error) {
    bar.hidden = true;
    words.className = "error";
    say(words, (error instanceof Refusal && error.message) || (place.dataset.stopped ?? ""));
  }
  for (const button of buttons) button.removeAttribute("disabled");
}

/**
 * Go on to the form's next page, with these values in place of its own.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} values
 */
export function submitWith(form, values) {
  const finish = (/** @type {FormDataEvent} */ { formData }) => {
    for (const [name, value] of Object.entries(values)) formData.set(name, value);
  };
  form.addEventListener("formdata", finish, { once: true });
  form.submit();
}

/** @param {SubmitEvent} event */
function submitInSteps(event) {
  const { target: form, submitter: button } = event;
  if (!(form instanceof HTMLFormElement)) return;
  if (!form.hasAttribute("data-steps") && !button?.hasAttribute("data-steps")) return;
  event.preventDefault();
  const pressed = button instanceof HTMLButtonElement && button.name ? button : undefined;
  const [values, added] = [new FormData(form), pressed ? { [pressed.name]: pressed.value } : {}];
  withProgress(form, async (show) => {
    for (let done = 0, total = 1; done < total; ) {
      added.done = String(done);
      for (const [name, value] of Object.entries(added)) values.set(name, value);
      ({ done, total } = await step(form.getAttribute("action") ?? location.href, values));
      show(done, total);
      added.done = String(done);
    }
    submitWith(form, added);
  });
}

document.addEventListener("submit", submitInSteps);
