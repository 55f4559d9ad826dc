/** The cover over a hand. It appears where a finger was just busy, so it waits to be meant. */

import { all } from "../core/dom.js";

const AFTER_APPEARING_MS = 1500;
const AFTER_A_STRAY_TAP_MS = 900;

let cover = "";
let liveAt = 0;
let timer = 0;

/** Call it whenever the page changes. It fires "coverlive" on the document when it can be tapped. */
export function paintCover() {
  const [form] = all(".cover");
  if ((form?.id ?? "") !== cover) liveAt = performance.now() + AFTER_APPEARING_MS;
  cover = form?.id ?? "";
  clearTimeout(timer);
  if (!form) return;
  const wait = liveAt - performance.now();
  form.querySelector("button")?.toggleAttribute("disabled", wait > 0);
  if (wait > 0) timer = setTimeout(paintCover, wait);
  else document.dispatchEvent(new Event("coverlive"));
}

for (const press of ["pointerdown", "keydown"]) {
  document.addEventListener(press, () => {
    if (document.querySelector(".cover :disabled"))
      liveAt = Math.max(liveAt, performance.now() + AFTER_A_STRAY_TAP_MS);
  });
}
