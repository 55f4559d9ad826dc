/** Registers the worker, which does the downloading, and follows it until it is ready or fails. */

import { mustAddFirst } from "./home-screen.js";
import { offerGames } from "./rescue.js";
import { leadToApp, onTap, show, showProgress, site, state, storageName } from "./screen.js";

const NEEDED = ["WebAssembly", "DecompressionStream", "BroadcastChannel", "indexedDB", "caches"];
const LONGEST_PAUSE_MS = 60_000;

let pause = 4000;
let timer = 0;

const busy = () => ["downloading", "starting"].includes(state());

/** @param {string} why */
function stop(why, detail = "") {
  show(why, detail);
  offerGames();
  clearTimeout(timer);
  // A weak signal comes and goes without the browser ever saying "online".
  timer = setTimeout(carryOn, pause);
  pause = Math.min(pause * 2, LONGEST_PAUSE_MS);
}

function carryOn() {
  if (state() === "interrupted") install();
}

/** @param {ServiceWorker | null} worker */
function follow(worker) {
  if (worker?.state === "activated") return show("ready");
  if (worker && worker.state !== "redundant")
    return worker.addEventListener("statechange", () => follow(worker), { once: true });
  // The browser ended it before it could say why.
  if (busy()) stop(state() === "starting" ? "start" : "interrupted");
}

/** @param {Error} fault */
function whyRefused({ name, message }) {
  if (/Security|NotSupported|Quota/.test(name)) return "storage";
  // Browsers reject with a TypeError both for a script that is missing and for one that fails.
  return /evaluation|SyntaxError/.test(message) ? "start" : "interrupted";
}

/** Asking again carries on from the parts that the worker has kept. */
async function install() {
  show("downloading");
  let knowsModules = false;
  /** @type {RegistrationOptions} */
  const options = {
    get type() {
      knowsModules = true;
      return /** @type {const} */ ("module");
    },
  };
  try {
    const registration = await navigator.serviceWorker.register("worker.js", options);
    follow(registration.active ?? registration.waiting ?? registration.installing);
  } catch (fault) {
    stop(knowsModules ? whyRefused(/** @type {Error} */ (fault)) : "unsupported", String(fault));
  }
}

/** @param {MessageEvent<{done: number, total: number, failed?: string, detail?: string}>} news */
function hear({ data: { done, total, failed, detail } }) {
  // Once it is ready, any news is of an update, which is no business of this page.
  if (failed && !["ready", "asking"].includes(state())) {
    stop(failed === "download" ? "interrupted" : failed, detail);
  } else if (busy()) {
    showProgress(Math.min(done / total, 1));
    if (done >= total) show("starting");
  }
}

async function begin() {
  const asked = ["trouble", "data"].find((name) => new URLSearchParams(location.search).has(name));
  if (asked) return stop(asked);
  if (!isSecureContext) return stop("insecure");
  if (!("serviceWorker" in navigator && NEEDED.every((name) => name in window)))
    return stop("unsupported");
  new BroadcastChannel(storageName).addEventListener("message", hear);
  if (!mustAddFirst) return install();
  show("asking");
  const earlier = await navigator.serviceWorker.getRegistration().catch(() => {});
  if (earlier?.scope === site.href) install();
}

begin();
leadToApp();
addEventListener("hashchange", leadToApp);
addEventListener("online", carryOn);
onTap("[data-install]", install);
