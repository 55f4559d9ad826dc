/** The worker answers with pages that were drawn earlier, so "just now" is worked out again. */

import { all, say } from "../core/dom.js";

const DAY = 86_400;
const SECONDS = {
  year: 365 * DAY,
  month: 30 * DAY,
  week: 7 * DAY,
  day: DAY,
  hour: 3600,
  minute: 60,
};

export function wordTimesAgain() {
  for (const time of all("time[data-just-now]")) {
    const age = (Date.now() - Date.parse(time.getAttribute("datetime") ?? "")) / 1000;
    const [unit, length] = Object.entries(SECONDS).find(([, seconds]) => age >= seconds) ?? [];
    const words =
      length &&
      new Intl.RelativeTimeFormat(document.documentElement.lang).format(
        -Math.round(age / length),
        /** @type {Intl.RelativeTimeFormatUnit} */ (unit),
      );
    say(time, words || (time.dataset.justNow ?? ""));
  }
}
