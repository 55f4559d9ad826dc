/** Sending the forms that people fill in on a page that belongs to no game. */

import { post } from "./post.js";
import { fail, inBackground, isPassing, whyNot } from "./sending.js";

const FIELDS = "input:not([type=hidden]), select, textarea";
// A proxy answers with these while the server behind it is away.
const AWAY = [502, 504];

let leftToBrowser = false;

/**
 * A file goes in steps of its own. A wrong code would count twice against the limit on tries.
 * @param {HTMLFormElement} form
 */
function isOurs(form) {
  const special = form.enctype === "multipart/form-data" || form.querySelector("[name=code]");
  return form.method === "post" && form.querySelector(FIELDS) && !special;
}

/**
 * With neither a location nor an error, the answer is the form's page drawn again.
 * @param {Response} response
 */
async function read(response) {
  if (response.redirected) return { location: response.url };
  const type = response.headers.get("Content-Type") ?? "";
  if (AWAY.includes(response.status) || type.includes("html")) return {};
  // What the server refuses before the app sees it, it refuses in plain text.
  const said = type.includes("json") ? await response.json() : { error: await response.text() };
  return { location: said.location, error: said.error || undefined };
}

/** @param {string} address */
function open(address) {
  const { pathname, search, hash } = new URL(address, location.href);
  const onlyScrolls = hash && pathname + search === location.pathname + location.search;
  location.assign(address);
  if (onlyScrolls) location.reload();
}

/** @param {SubmitEvent} event */
async function submit(event) {
  const { target: form, submitter: button } = event;
  if (leftToBrowser || event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
  if (!isOurs(form)) return;
  fail("");
  const reply = await inBackground(event, (address, values) => post(address, values, { read }));
  if (!reply) return;
  const again = () => form.requestSubmit(button?.isConnected ? button : null);
  if (reply.location) return open(reply.location);
  if (reply.error || isPassing(reply)) {
    // Sending the form ended its draft.
    form.dispatchEvent(new Event("input"));
    return fail(whyNot(reply), isPassing(reply) ? again : undefined);
  }
  // Only the browser can show a page, and the server knows a repeat.
  leftToBrowser = true;
  again();
  leftToBrowser = false;
}

export const sendFormsInBackground = () => document.addEventListener("submit", submit);
