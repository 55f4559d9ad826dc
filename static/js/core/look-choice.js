/** The choices of theme and text size. look.js applies what they store. */

import { store, stored } from "./stored.js";

function show() {
  for (const input of document.querySelectorAll("#look input")) {
    if (input instanceof HTMLInputElement)
      input.checked = input.value === (stored(input.name) ?? "");
  }
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.closest("#look")) return;
  store(target.name, target.value);
  dispatchEvent(new StorageEvent("storage", { key: target.name }));
  target.scrollIntoView({ block: "nearest" });
});

for (const event of ["storage", "pageshow"]) addEventListener(event, show);
show();
