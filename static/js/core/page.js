/** What every page does that belongs to no game, except Home. */

import { sendLeftEntries, showLeft } from "../outbox/left.js";
import { one } from "./dom.js";
import { sendFormsInBackground } from "./page-forms.js";
import { gameAddress } from "./site.js";

let inUse = false;

async function catchUpWithEntries() {
  const [{ sent, games }, notice] = [await sendLeftEntries(), one("#left")];
  if (sent && "outdates" in notice.dataset && !inUse) location.reload();
  else showLeft(notice, games);
}

sendFormsInBackground();
for (const type of ["click", "input"]) {
  document.addEventListener(type, () => {
    inUse = true;
  });
}
// A game's own error page lists its entries.
if (!gameAddress) catchUpWithEntries();
