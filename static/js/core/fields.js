/** Carries what is in a page's fields over to the next time that the page loads. */

const KEY = `fields:${location.pathname}`;

const fields = () =>
  /** @type {HTMLInputElement[]} */ ([
    ...document.querySelectorAll("input:not([type=hidden], [type=file]), select, textarea"),
  ]).filter((field) => field.name);

/** @param {HTMLInputElement} field */
const ticked = (field) => /radio|checkbox/.test(field.type);

/** Each field with a key. Several can share a name, so the key counts them. */
function keyed() {
  /** @type {Map<string, HTMLInputElement>} */
  const found = new Map();
  for (const field of fields()) {
    let key = ticked(field) ? `${field.name}=${field.value}` : field.name;
    while (found.has(key)) key += "+";
    found.set(key, field);
  }
  return found;
}

/**
 * They come back after a reload or Back to this same address.
 * @param {boolean} reopening Whether the page is about to be opened afresh, and needs them then.
 */
export function keepFields(reopening = false) {
  if (JSON.parse(sessionStorage.getItem(KEY) ?? "null")?.reopening && !reopening) return;
  const values = [...keyed()].map(([key, field]) => [
    key,
    ticked(field) ? field.checked : field.value,
  ]);
  sessionStorage.setItem(KEY, JSON.stringify({ reopening, search: location.search, values }));
}

export function restoreFields() {
  const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  sessionStorage.removeItem(KEY);
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const returning = visit?.type !== "navigate" && kept?.search === location.search;
  if (!kept?.reopening && !returning) return;
  const found = keyed();
  for (const [key, value] of kept.values) {
    const field = found.get(key);
    if (!field || value === (ticked(field) ? field.checked : field.value)) continue;
    if (ticked(field)) field.checked = value;
    else field.value = value;
    field.closest("details")?.toggleAttribute("open", true);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
