/** Keeps what has been typed in a form through a reload. */

/**
 * Returns whether the draft changed a field's text.
 * @param {HTMLFormElement} form
 */
export function keepDraft(form) {
  const key = `draft:${location.pathname}`;
  const fields = /** @type {HTMLInputElement[]} */ ([
    ...form.querySelectorAll("input:not([type=hidden]), select, textarea"),
  ]);
  const ticked = (/** @type {HTMLInputElement} */ field) => /radio|checkbox/.test(field.type);
  const place = (/** @type {HTMLInputElement} */ field) =>
    ticked(field) ? `${field.name}=${field.value}` : field.name;
  const draft = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  let changed = false;
  for (const field of fields) {
    // Someone quick may have typed before this script arrived.
    const typedIn = /^text/.test(field.type) && field.value !== field.defaultValue;
    // What the server has newly put in the form, such as a link's rules, has the last word.
    const outdated =
      draft.basis !== form.dataset.basis && field.closest("[data-rules], [data-based]");
    if (!(place(field) in draft) || outdated || typedIn || "refused" in form.dataset) continue;
    if (ticked(field)) field.checked = draft[place(field)];
    else field.value = draft[place(field)];
    changed ||= /^(text|date)/.test(field.type) && field.value !== field.defaultValue;
  }
  const keep = () => {
    const values = fields.map((field) => [
      place(field),
      ticked(field) ? field.checked : field.value,
    ]);
    sessionStorage.setItem(
      key,
      JSON.stringify({ ...Object.fromEntries(values), basis: form.dataset.basis }),
    );
  };
  form.addEventListener("input", keep);
  form.addEventListener("submit", () => sessionStorage.removeItem(key));
  if ("refused" in form.dataset) {
    // Back and a reload then ask for the page, where the browser would offer to send the form again.
    history.replaceState(history.state, "", location.href);
    keep();
  }
  return changed;
}
