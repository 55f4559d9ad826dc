/** A phone with nothing to be asked about opens the book, once somebody can see the page. */

function openWhenSeen() {
  if (document.hidden) return;
  document.removeEventListener("visibilitychange", openWhenSeen);
  document.querySelector("main")?.querySelector("form")?.submit();
}

document.addEventListener("visibilitychange", openWhenSeen);
openWhenSeen();
