/** The sheet beside the board. It is fetched only where the styles give it room. */

import { make, one } from "../core/dom.js";
import { revision } from "../core/live.js";
import { fetchPart } from "../core/taps.js";

/** @type {Promise<boolean> | undefined} */
let styled;

/** @param {string} href */
function loadStyles(href) {
  const link = Object.assign(make("link"), { rel: "stylesheet", href, nonce: one("style").nonce });
  return new Promise((settle) => {
    link.onload = () => settle(true);
    link.onerror = () => {
      styled = undefined;
      link.remove();
      settle(false);
    };
    document.head.append(link);
  });
}

/** It fires "sheet-shown" on the document after each change. */
export function showSheetBeside(/** @type {HTMLElement} */ place) {
  let asked = -1;

  async function renew() {
    const wanted = revision();
    if (!place.offsetWidth || asked === wanted) return;
    asked = wanted;
    styled ??= loadStyles(place.dataset.styles ?? "");
    const [page, ready] = await Promise.all([fetchPart("sheet"), styled]);
    if (asked !== wanted) return;
    const fresh = ready && page?.querySelector(".grid");
    if (fresh instanceof HTMLElement) show(fresh);
    else asked = -1;
  }

  function show(/** @type {HTMLElement} */ fresh) {
    const old = place.querySelector(".grid");
    const atEnd = !old || old.scrollHeight - old.scrollTop - old.clientHeight < 100;
    if (old instanceof HTMLElement) Idiomorph.morph(old, fresh);
    else place.append(fresh);
    document.dispatchEvent(new Event("sheet-shown"));
    const grid = one(".grid", place);
    if (atEnd) grid.scrollTop = grid.scrollHeight;
  }

  // Its first report comes by itself, and only if there is room.
  new ResizeObserver(renew).observe(place);
  for (const chance of ["updated", "connected"]) {
    document.addEventListener(chance, () => matchMedia("(min-width: 640px)").matches && renew());
  }
}
