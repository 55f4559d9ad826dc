/** Keeps what has been typed in a form through a reload. */

/** @param {HTMLFormElement} form */
export function keepDraft(form) {
  const key = `draft:${location.pathname}`;
  const fields = /** @type {HTMLInputElement[]} */ ([
    ...form.querySelectorAll("input:not([type=hidden]), select"),
  ]);
  const ticked = (/** @type {HTMLInputElement} */ field) => /radio|checkbox/.test(field.type);
  const place = (/** @type {HTMLInputElement} */ field) =>
    ticked(field) ? `${field.name}=${field.value}` : field.name;
  const draft = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  for (const field of fields) {
    // Someone quick may have typed before this script arrived.
    const typedIn = field.type === "text" && field.value !== field.defaultValue;
    // A link that brings a list of phases has the last word on it.
    const linked = draft.search !== location.search && ticked(field);
    if (!(place(field) in draft) || linked || typedIn || "refused" in form.dataset) continue;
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
      JSON.stringify({ ...Object.fromEntries(values), search: location.search }),
    );
  });
  form.addEventListener("submit", () => sessionStorage.removeItem(key));
}
