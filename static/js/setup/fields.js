/** Reading and setting a form's fields by name, as a query holds them. */

import { all } from "../core/dom.js";

/** @param {Element} button */
export const valuesOf = (button) => new URLSearchParams(button.getAttribute("value") ?? "");

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {string[]} values
 */
export function holds(form, name, values) {
  return String(new FormData(form).getAll(name)).replaceAll("\r\n", "\n") === String(values);
}

/**
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} values
 */
export function fillIn(form, values) {
  for (const field of /** @type {HTMLInputElement[]} */ (all("[name]", form))) {
    if (!values.has(field.name)) continue;
    if (/radio|checkbox/.test(field.type))
      field.checked = values.getAll(field.name).includes(field.value);
    else field.value = values.get(field.name) ?? "";
  }
}
