/** A change of language keeps the page's address as it now is, and what is in its fields. */

import { keepFields, restoreFields } from "./fields.js";

document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest(".languages a");
  if (!(link instanceof HTMLAnchorElement) || link.pathname !== location.pathname) return;
  const query = new URLSearchParams(location.search);
  query.delete("since");
  query.set("language", link.lang);
  link.search = `${query}`;
  keepFields(true);
});

restoreFields();
