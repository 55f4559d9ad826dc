/** Where the app is, since it may be under a path, and where in it this page is. */

/** The home page's path. It ends with a slash. */
export const root = document.documentElement.dataset.root ?? "/";

const depth = root.split("/").length - 1;

/** This page's path within the app, such as "g/abc/sheet". */
export const within = location.pathname.split("/").slice(depth).join("/");

/** The address of the game that this page belongs to, if any. */
export const gameAddress = within.match(/^g\/([\w-]+)\//)?.[1];
