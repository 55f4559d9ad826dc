/** The list editor. A tap shows at once, and the server then confirms or refuses it. */

import { all, make, one } from "../core/dom.js";
import { keepFields } from "../core/fields.js";
import { answerTaps } from "../core/taps.js";

const form = one("#editor");
const rows = one("#rows");
const openRow = () => rows.querySelector("[aria-pressed=true]")?.closest("li");

/** @param {Element | null | undefined} row */
function open(row) {
  for (const key of all("li > button", rows))
    key.setAttribute("aria-pressed", `${key.closest("li") === row}`);
  one("#builder").hidden = !row;
  one("#finish").hidden = Boolean(row);
  one(row ? "#builder :checked" : "#finish button").focus({ preventScroll: true });
}

/** @type {Record<string, (key: HTMLElement, row?: HTMLElement | null) => void>} */
const foreseen = {
  new() {
    rows.append(/** @type {HTMLTemplateElement} */ (one("#blank-row")).content.cloneNode(true));
    open(rows.lastElementChild);
  },
  open: (key) => open(key.closest("li")),
  close() {
    for (const blank of all(".groups:empty", rows)) blank.closest("li")?.remove();
    open(null);
  },
  group: (key, row) =>
    row?.querySelector(".groups")?.append(make("b", key.getAttribute("aria-label") ?? "")),
  back: (_, row) => row?.querySelector(".groups b:last-child")?.remove(),
  up: (_, row) => row?.previousElementSibling?.before(row),
  down: (_, row) => row?.nextElementSibling?.after(row),
  remove(_, row) {
    row?.remove();
    open(null);
  },
  list: () => rows.classList.add("replaced"),
  random: () => rows.classList.add("replaced"),
};

function showOpenRow() {
  const row = openRow();
  if (!row) return;
  const tools = one(".tools");
  const covered = getComputedStyle(tools).bottom === "0px" ? tools.offsetHeight : 0;
  row.style.scrollMarginBottom = `${covered + 8}px`;
  row.scrollIntoView({ block: "nearest" });
}

answerTaps(form, (verb, _, key) => {
  foreseen[verb]?.(key, openRow());
  // The next tap may come before the answer, and must name its row by where it now is.
  for (const [place, row] of all("li > button", rows).entries())
    row.setAttribute("value", `open:${place}`);
  showOpenRow();
});
form.addEventListener("answered", showOpenRow);
showOpenRow();

// A refused save leaves this page at an address that holds nothing.
history.replaceState(null, "", one("#state").dataset.address);
addEventListener("pagehide", () => keepFields());
