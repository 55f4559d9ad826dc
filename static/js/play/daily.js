/** The deal of the day's page, which goes by this phone's calendar and not the server's. */

import "../core/share.js";
import { one } from "../core/dom.js";
import { sendToday, today } from "../core/today.js";

function showToday() {
  const { day, refused } = one("#day").dataset;
  const query = `?today=${today()}`;
  const stale = day !== today() && location.search !== query;
  if (stale && refused === undefined && !document.hidden) location.replace(query);
}

sendToday();
showToday();
document.addEventListener("visibilitychange", showToday);
