/** Searches the answers as someone types, and fetches them again when a game's rules change. */

import { make, one } from "../core/dom.js";
import { fetchPart } from "../core/taps.js";

const PAUSE_MS = 120;

const box = /** @type {HTMLInputElement} */ (one("#q"));
const found = one("#found");
const address = () => one("#search").dataset.address ?? "";

let shownFor = address();
let asked = 0;
let timer = 0;

async function search() {
  clearTimeout(timer);
  const mine = ++asked;
  if (!box.value.trim()) return found.replaceChildren();
  const url = new URL(address(), location.href);
  url.searchParams.set("q", box.value);
  const results = await fetchPart(url.href);
  if (mine === asked) found.replaceChildren(results ?? make("p", found.dataset.failed ?? ""));
}

async function followRules() {
  const wanted = address();
  if (wanted === shownFor) return;
  search();
  const topics = await fetchPart(wanted);
  if (!topics || wanted !== address()) return;
  shownFor = wanted;
  one("#answers").replaceChildren(topics);
}

box.addEventListener("input", () => {
  // The results need what room the keyboard leaves.
  if (!found.hasChildNodes()) one("#search").scrollIntoView();
  clearTimeout(timer);
  timer = setTimeout(search, PAUSE_MS);
});
one("#ask").addEventListener("submit", (event) => {
  event.preventDefault();
  if (matchMedia("(pointer: coarse)").matches) box.blur();
  search();
});
document.addEventListener("updated", followRules);
document.addEventListener("connected", followRules);
// Back restores what was typed, but not what it found.
addEventListener("pageshow", () => found.hasChildNodes() || search());
