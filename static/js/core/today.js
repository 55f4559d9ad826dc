/** The day on this phone's calendar, which the server does not know. */

export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Fills a field called "today" as its form is sent, since a page may stay open past midnight. */
export function sendToday() {
  document.addEventListener(
    "formdata",
    ({ formData }) => formData.has("today") && formData.set("today", today()),
    true,
  );
}
