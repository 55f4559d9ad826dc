/** A service worker that starts Pyodide from a cache, as the app's does, and does nothing else. */

import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const FILES = ["pyodide.asm.wasm", "pyodide-lock.json", "compiled.zip", "python_stdlib.zip"];
const site = self.registration.scope;

async function start(stdLibURL) {
  self.fetch = (address) => caches.match(String(address));
  const lock = await (await caches.match(`${site}pyodide-lock.json`)).json();
  const lockFileContents = JSON.stringify({ ...lock, packages: {} });
  const options = { indexURL: site, createPyodideModule, lockFileContents, stdLibURL };
  return new Response((await loadPyodide(options)).runPython("'Started'"));
}

self.addEventListener("install", (event) =>
  event.waitUntil(caches.open("bare").then((cache) => cache.addAll(FILES))),
);
self.addEventListener("fetch", (event) =>
  event.respondWith(start(site + new URL(event.request.url).search.slice(1))),
);
