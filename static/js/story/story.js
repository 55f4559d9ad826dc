/** The story page: offers the result as a picture, and keeps it in step with the game. */

import { onClick, one } from "../core/dom.js";
import "../game/game.js";
import { drawResult } from "./picture.js";

// Made ahead of the tap, since Safari shares only in direct answer to one.
/** @type {File[]} */
let files = [];

async function showPicture() {
  const words = one("#share").dataset.picture;
  const box = document.querySelector("#picture");
  if (!words || !(box instanceof HTMLElement) || box.dataset.drawn === words) return;
  box.dataset.drawn = words;
  const canvas = drawResult(JSON.parse(words));
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!blob || box.dataset.drawn !== words) return;
  const [image, link] = [/** @type {HTMLImageElement} */ (one("img", box)), one("a", box)];
  files = [new File([blob], link.getAttribute("download") ?? "", { type: blob.type })];
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(blob);
  link.setAttribute("href", image.src);
  // Plain http has no Web Share, and there saving is the main way.
  const canShare = Boolean(navigator.canShare?.({ files }));
  one("button", box).hidden = !canShare;
  link.classList.toggle("primary", !canShare);
  await image.decode().catch(() => {});
  box.hidden = false;
}

// Closing the share sheet rejects the promise, and is no fault.
onClick("#picture button", () => navigator.share({ files }).catch(() => {}));
document.addEventListener("updated", showPicture);
showPicture().then(() => location.hash === "#share" && one("#share").scrollIntoView());
