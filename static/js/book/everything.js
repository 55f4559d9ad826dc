/** Download everything, fetched in pieces so that it can show progress. */

import { all, one } from "../core/dom.js";
import { save } from "../core/save.js";
import { sendLeftEntries, showLeft } from "../outbox/left.js";
import { step, withProgress } from "./progress.js";

/** @param {MouseEvent} tap */
async function download(tap) {
  const link = tap.target instanceof Element && tap.target.closest(".everything > a");
  if (!(link instanceof HTMLAnchorElement) || !link.parentElement) return;
  tap.preventDefault();
  // The pocket edition's own script would fetch it too.
  tap.stopPropagation();
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", "true");
  const lacking = one(".lacking", link.parentElement);
  lacking.hidden = true;
  await withProgress(link.parentElement, async (show) => {
    const { games } = await sendLeftEntries();
    const texts = [];
    let piece;
    do {
      piece = await step(`${link.href}?after=${piece?.after ?? 0}`);
      texts.push(piece.text);
      show(piece.done, piece.total);
    } while (piece.done < piece.total);
    save(piece.name, new Blob(texts, { type: "application/json" }));
    showLeft(lacking, games);
    for (const notice of all("#left")) showLeft(notice, games);
    lacking.scrollIntoView({ block: "nearest" });
  });
  link.removeAttribute("aria-busy");
}

document.addEventListener("click", download, { capture: true });
