/** Small helpers for reading and filling the page. */

/**
 * An element that the page is known to hold.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function one(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * Listen for clicks on matching elements, those that a live update adds included.
 * @param {string} selector
 * @param {(element: HTMLElement, event: MouseEvent) => void} act
 */
export function onClick(selector, act) {
  document.addEventListener("click", (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof HTMLElement) act(element, event);
  });
}

/**
 * @param {string} tag
 * @param {...(string | Node)} children
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * Fill the {braces} in words that the server has translated.
 * @param {string | undefined} words
 * @param {Record<string, string | number>} details
 */
export function fill(words, details) {
  return (words ?? "").replace(/\{(\w+)\}/g, (_, name) => String(details[name]));
}

/**
 * A reader of JSON that the server put in an attribute. It parses again only after a change.
 * @param {string} selector
 * @param {string} name
 * @returns {() => any}
 */
export function dataOf(selector, name) {
  let [text, value] = ["null", null];
  return () => {
    const now = one(selector).dataset[name] ?? "null";
    if (now !== text) [text, value] = [now, JSON.parse(now)];
    return value;
  };
}

/**
 * Rewriting the same text would make a screen reader say it again.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
