/** Keeps what has been typed in a form through a reload. */

/** @param {HTMLFormElement} form */
export function keepDraft(form) {
  const key = `draft:${location.pathname}`;
  const fields = /** @type {HTMLInputElement[]} */ ([
    ...form.querySelectorAll("input:not([type=hidden]), select, textarea"),
  ]);
  const ticked = (/** @type {HTMLInputElement} */ field) => /radio|checkbox/.test(field.type);
  const place = (/** @type {HTMLInputElement} */ field) =>
    ticked(field) ? `${field.name}=${field.value}` : field.name;
  const draft = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  for (const field of fields) {
    // Someone quick may have typed before this script arrived.
    const typedIn = /^text/.test(field.type) && field.value !== field.defaultValue;
    // New rules, from a link or from another game, have the last word.
    const outdated = draft.basis !== form.dataset.basis && field.closest("[data-rules]");
    if (!(place(field) in draft) || outdated || typedIn || "refused" in form.dataset) continue;
    if (ticked(field)) field.checked = draft[place(field)];
    else field.value = draft[place(field)];
  }
  form.addEventListener("input", () => {
    const values = fields.map((field) => [
      place(field),
      ticked(field) ? field.checked : field.value,
    ]);
    sessionStorage.setItem(
      key,
      JSON.stringify({ ...Object.fromEntries(values), basis: form.dataset.basis }),
    );
  });
  form.addEventListener("submit", () => sessionStorage.removeItem(key));
}
