/** Keeps the page in step with the game, and fires "updated" on the document when it changes. */

import { onClick, one, say } from "./dom.js";
import { patience } from "./post.js";

// The server sends something at least every 15 seconds.
const SILENCE_MS = 20_000;
const CATCH_UP_MS = 250;
const HOLD_MS = 400;
const NO_ROOM = 507;

/** @type {EventSource | undefined} */
let stream;
let timer = 0;
let failures = 0;
let pressedAt = Number.NEGATIVE_INFINITY;

export const live = () => one("#live");
export const revision = () => Number(live().dataset.revision);

/**
 * Whether the game has lost something that the page showed, as it does when a backup is restored.
 * @param {HTMLElement} fresh
 * @param {number} askedAt The page's revision when it asked. A slow answer can be older than now.
 */
function rewound({ dataset }, askedAt) {
  const found = Number(dataset.revision);
  return found < askedAt || (found === revision() && dataset.changed !== live().dataset.changed);
}

/**
 * @param {string} html
 * @param {number} askedAt
 */
function apply(html, askedAt) {
  // A button that moves under a finger would take a tap that was meant for another.
  if (performance.now() - pressedAt < HOLD_MS) return void setTimeout(apply, 30, html, askedAt);
  const template = document.createElement("template");
  template.innerHTML = html;
  const fresh = one("#live", template.content);
  if (rewound(fresh, askedAt)) return location.reload();
  if (Number(fresh.dataset.revision) < revision()) return;
  // Other styles and scripts are needed. For a new release, that can wait while someone types.
  const newRelease = fresh.dataset.release !== live().dataset.release;
  if (fresh.dataset.layout !== live().dataset.layout) return location.reload();
  if (newRelease && !document.querySelector("[data-dirty]")) return location.reload();
  document.dispatchEvent(new CustomEvent("updating", { detail: fresh }));
  Idiomorph.morph(live(), fresh, {
    callbacks: {
      beforeNodeMorphed: (old) =>
        !(old instanceof Element && old.matches("[data-keep], [data-dirty]")),
      beforeAttributeUpdated: (name) => name !== "open",
    },
  });
  document.title = live().dataset.title ?? "";
  document.dispatchEvent(new Event("updated"));
}

/** @type {(connected: boolean, why?: string) => void} */
function report(connected, why) {
  const note = one("#offline");
  failures = connected ? 0 : failures + 1;
  const usual = connected ? "" : note.dataset.text;
  say(note, failures === 1 ? "" : (why ?? usual ?? ""));
  if (connected) document.dispatchEvent(new Event("connected"));
}

/** Fetch the page's live part once. Unlike a stream, this can tell why it was refused. */
export async function refresh() {
  const askedAt = revision();
  try {
    const headers = { Accept: "application/json" };
    const response = await fetch(location.href, {
      headers,
      signal: AbortSignal.timeout(patience(10_000)),
    });
    if (response.redirected || [403, 404].includes(response.status)) location.reload();
    else if (response.ok) apply(await response.json(), askedAt);
    report(response.ok, response.status === NO_ROOM ? (await response.json()).error : undefined);
  } catch {
    report(false);
  }
}

/**
 * The stream normally brings a change first. If it has not, fetch it.
 * @param {number} wanted
 */
export function catchUp(wanted) {
  setTimeout(() => revision() < wanted && refresh(), CATCH_UP_MS);
}

function hangUp() {
  stream?.close();
  clearTimeout(timer);
}

/** A connection that hangs gives no error, and has already had its second chance. */
function silent() {
  failures = Math.max(failures, 1);
  report(false);
  reconnect();
}

/** After a gap the same revision may hold other hands, from a backup, so ask for all of it. */
const reconnect = () => connect(false);

/** @param {boolean} current Whether the page has only just heard from the server. */
function connect(current) {
  hangUp();
  // Browsers allow six connections to a host, so only a visible page keeps one.
  if (document.hidden) return;
  const [address, askedAt] = [new URL(location.href), revision()];
  if (current) address.searchParams.set("since", String(askedAt));
  stream = new EventSource(address);
  let heard = false;
  const hear = (trouble = "") => {
    heard = true;
    report(true, trouble);
    clearTimeout(timer);
    timer = setTimeout(silent, SILENCE_MS);
  };
  timer = setTimeout(silent, patience(SILENCE_MS));
  // The pocket edition's heartbeat says why the game cannot go on, if it cannot.
  stream.addEventListener("heartbeat", ({ data }) => hear(data));
  stream.addEventListener("message", (event) => {
    hear();
    apply(JSON.parse(event.data), askedAt);
  });
  stream.addEventListener("error", () => {
    hangUp();
    if (!heard) refresh();
    // The jitter keeps every phone from returning at once after a restart.
    timer = setTimeout(connect, Math.min(1 + failures, 4) * (500 + 700 * Math.random()), heard);
  });
}

export function follow() {
  document.addEventListener("pointerdown", () => {
    pressedAt = performance.now();
  });
  for (const lifted of ["click", "pointercancel"]) {
    document.addEventListener(lifted, () => {
      pressedAt = Number.NEGATIVE_INFINITY;
    });
  }
  onClick("a[data-stay]", (link, click) => {
    click.preventDefault();
    link.setAttribute("aria-busy", "true");
    history.replaceState(null, "", link.getAttribute("href"));
    refresh().then(() => connect(true));
  });
  // iOS drops a sleeping page's stream without an error.
  document.addEventListener("visibilitychange", reconnect);
  addEventListener("pageshow", (event) => event.persisted && reconnect());
  addEventListener("online", reconnect);
  addEventListener("pagehide", hangUp);
  connect(true);
}
