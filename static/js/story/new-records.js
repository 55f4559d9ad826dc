/** Fetches the records that a finished game has broken, again after each change to it. */

import { all } from "../core/dom.js";

export function showNewRecords() {
  const show = async () => {
    const [box] = all("[data-new-records]:not([data-asked])");
    if (!box) return;
    box.toggleAttribute("data-asked");
    try {
      const headers = { Accept: "application/json" };
      const response = await fetch(box.dataset.newRecords ?? "", { headers });
      if (response.ok) box.innerHTML = (await response.json()).trim();
    } catch {
      box.removeAttribute("data-asked");
    }
  };
  document.addEventListener("updated", show);
  document.addEventListener("connected", show);
  show();
}
