/** Browsers send a download straight to the network, past the worker that would make the file. */

import { save } from "../core/save.js";

/** @param {HTMLAnchorElement} link */
async function download(link) {
  link.setAttribute("aria-busy", "true");
  const response = await fetch(link.href).catch(() => undefined);
  link.removeAttribute("aria-busy");
  const name = response?.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  // As a page, it says what is wrong.
  if (!response || !name) return location.assign(link.href);
  save(name, await response.blob());
}

document.addEventListener("click", (tap) => {
  const link = tap.target instanceof Element && tap.target.closest("a[download]");
  if (!(link instanceof HTMLAnchorElement) || link.protocol === "blob:") return;
  tap.preventDefault();
  download(link);
});
