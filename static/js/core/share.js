/** The buttons beside links and results. Plain http has neither Web Share nor the async clipboard. */

import { make, onClick, one } from "./dom.js";

onClick("[data-share]", async (button) => {
  const shared = one(`#${button.dataset.share}`);
  const url = shared.getAttribute("href");
  const words = url ?? shared.textContent ?? "";
  // Closing the share sheet rejects the promise, and is no fault.
  if (navigator.share) return navigator.share(url ? { url } : { text: words }).catch(() => {});
  const text = make("span", words);
  button.after(text);
  getSelection()?.selectAllChildren(text);
  const copied = document.execCommand("copy");
  text.remove();
  if (!copied) return;
  const label = button.textContent;
  button.textContent = button.dataset.copied ?? "";
  if (label !== button.textContent) setTimeout(() => button.replaceChildren(label ?? ""), 2000);
});
