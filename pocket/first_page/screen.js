/** The page holds a screen for each language, and every change is made to all of them. */

export const site = new URL("./", location.href);

/** As the worker has it, for its database and its news. */
export const storageName = `scorekeeper:${site.pathname}`;

/** @param {string} selector */
export const all = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @type {(selector: string, act: () => void) => void} */
export function onTap(selector, act) {
  for (const button of all(selector)) button.addEventListener("click", act);
}

export const state = () => document.body.dataset.state ?? "";

/** @param {string} now One of the words in screen.html's `data-when`. */
export function show(now, detail = "") {
  document.body.dataset.state = now;
  for (const part of all("[data-when]")) part.hidden = !part.dataset.when?.split(" ").includes(now);
  for (const line of all("[data-detail]")) line.textContent = detail;
}

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  for (const screen of all(".screen")) {
    const percent = share.toLocaleString(screen.lang, { style: "percent" });
    screen.querySelector("[data-percent]")?.replaceChildren(percent);
    screen.querySelector("progress")?.setAttribute("value", String(share));
  }
}

/** The app opens at the page that a link asked for, in the language that was chosen here. */
export function leadToApp() {
  const linked = new URLSearchParams(location.search).get("open");
  const target = new URL(site + (linked ?? ""));
  const { lang } = document.documentElement;
  if (location.hash === `#${lang}`) target.searchParams.set("language", lang);
  const rest = target.href.slice(site.href.length);
  const address = linked ? `./?${new URLSearchParams({ open: rest })}` : `./${rest}`;
  for (const link of all("[data-open]")) link.setAttribute("href", address);
}
