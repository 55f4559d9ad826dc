/** The lesson's coach: says the line that fits what is selected, and marks what to tap. */

import { all } from "../core/dom.js";

let lastWords = "";

function paint() {
  const lines = all("#coach span");
  const said = lines.filter((line) => document.querySelector(line.dataset.when ?? "")).pop();
  for (const line of lines) line.toggleAttribute("hidden", line !== said);
  const marked = said?.dataset.points ? all(said.dataset.points) : [];
  for (const each of [...all(".hinted"), ...marked]) {
    each.classList.toggle("hinted", marked.includes(each));
  }
  // A short screen may not hold the whole table.
  if (said?.textContent !== lastWords) marked[0]?.scrollIntoView({ block: "nearest" });
  lastWords = said?.textContent ?? "";
  watcher.takeRecords();
}

// Taps, drags and updates all change the selection, and each wipes the marks.
const watcher = new MutationObserver(paint);
watcher.observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["class", "aria-pressed", "hidden", "data-when", "data-points"],
});
paint();
