// Covers a tapped control for as long as a double tap takes, so that a bounced finger misses
// whatever appears there, on this page or the next. Keys within [data-repeats] stay uncovered.
{
  const BOUNCE_MS = 500;

  /** @param {{x: number, y: number, at: number}} tap */
  const shield = ({ x, y, at }) => {
    const age = Date.now() - at;
    if (age < 0 || age >= BOUNCE_MS) return;
    const cover = document.createElement("div");
    cover.className = "shield";
    Object.assign(cover.style, { left: `${x}px`, top: `${y}px` });
    // Keep the focus where it is.
    cover.addEventListener("mousedown", (event) => event.preventDefault());
    // Nothing outside the top dialog can be tapped, and its backdrop reaches every spot.
    const place = () => {
      const dialog = document.querySelector("dialog[open]") && document.elementFromPoint(x, y);
      (dialog?.closest("dialog") ?? document.body).append(cover);
    };
    const dialogs = new MutationObserver(place);
    dialogs.observe(document, { subtree: true, attributeFilter: ["open"] });
    place();
    setTimeout(() => {
      dialogs.disconnect();
      cover.remove();
    }, BOUNCE_MS - age);
  };

  /** @param {MouseEvent} click */
  const tapped = ({ target, detail, clientX: x, clientY: y }) => {
    const control = target instanceof Element && target.closest("a, button, summary, label");
    if (!detail || !control || control.closest("[data-repeats]")) return;
    const tap = { x, y, at: Date.now() };
    shield(tap);
    sessionStorage.setItem("tap", JSON.stringify(tap));
  };

  addEventListener("click", tapped, true);
  const last = sessionStorage.getItem("tap");
  if (last) shield(JSON.parse(last));
}
