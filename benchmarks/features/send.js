// Inside the page, so that the times hold none of Playwright's. `shown` is the last page fetched.
window.send = async ({ path, method, accept, fields, file, json }) => {
  const target = (form) => new URL(form.getAttribute("action") ?? "", window.shownAt);
  const asked = new URL(path, site);
  const forms = method === "post" ? [...(window.shown?.forms ?? [])] : [];
  const form = forms.find((each) => each.method === method && target(each).pathname === asked.pathname);
  const data = new FormData(form);
  // The page's scripts add these.
  for (const [name, key] of Object.entries({ seen: "seq", position: "position" }))
    if (!data.has(name)) data.set(name, window.shown?.querySelector(`[data-${key}]`)?.dataset[key]);
  for (const [name, value] of Object.entries(fields ?? {})) data.set(name, value);
  if (file) data.set("file", new Blob([file]), "file");
  else data.delete("file");
  const body = json ? JSON.stringify(json) : file ? data : new URLSearchParams(data);
  const token = document.querySelector("[name=csrf_token]").value;
  const headers = { Accept: accept, "X-CSRFToken": token };
  const url = form ? target(form) : asked;

  const started = performance.now();
  const reply = await fetch(url, { method, headers, body: method === "post" ? body : undefined });
  let text = "";
  for await (const part of reply.body.pipeThrough(new TextDecoderStream())) {
    text += part;
    if (accept === "text/event-stream" && /^data: .*\n\n/m.test(text)) break;
  }
  const ms = performance.now() - started;

  if (reply.headers.get("Content-Type").startsWith("text/html")) {
    window.shown = new DOMParser().parseFromString(text, "text/html");
    window.shownAt = reply.url;
  }
  return { ms, status: reply.status, url: reply.url, text: text.replace(/<style.*?<\/style>/gs, "") };
};

addEventListener("load", () =>
  requestAnimationFrame(() =>
    setTimeout(() => {
      window.paintedAt = performance.now();
    }),
  ),
);
