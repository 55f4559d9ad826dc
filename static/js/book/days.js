/** Shows dates in this phone's time zone, which the server does not know. */

import { all, say } from "../core/dom.js";

const days = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium" });
for (const time of all("time")) {
  say(time, days.format(new Date(time.getAttribute("datetime") ?? "")));
}
