"""Watching and dragging the cards of the digital table."""

from playwright.sync_api import expect

# Every card that goes up, every property that is animated, and every sound that starts.
_RECORD = """
  Object.assign(window, { flown: [], animated: new Set(), heard: 0 });
  const name = (card) => card.matches(".back") ? "back"
    : `${card.classList[1]} ${card.querySelector("b").textContent}`.trim();
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      const cards = target.id === "air" ? [...addedNodes] : [];
      flown.push(...cards.filter((card) => card.matches(".face")).map(name));
    }
  }).observe(document, { childList: true, subtree: true });
  const { animate } = Element.prototype;
  Element.prototype.animate = function (frames, timing) {
    for (const frame of [frames].flat()) for (const key in frame) animated.add(key);
    return animate.call(this, frames, timing);
  };
  for (const source of [OscillatorNode, AudioBufferSourceNode]) {
    const { start } = source.prototype;
    source.prototype.start = function (at) { heard++; start.call(this, at) };
  }
"""


def record(page):
    page.add_init_script(_RECORD)
    return page


def landed(page):
    """The cards that have flown since this was last asked, once all is still."""
    expect(page.locator(".moving, #air > .face, .awaited, .lifted")).to_have_count(0)
    return page.evaluate("flown.splice(0)")


def held(page):
    return page.locator("#hand button").evaluate_all("all => all.map((c) => c.dataset.card)")


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(source, target, by="touch", on_the_way=lambda: None):
    page = source.page
    (x, y), (to_x, to_y) = middle(source), middle(target)
    path = [(x + (to_x - x) * n / 4, y + (to_y - y) * n / 4) for n in range(1, 5)]
    if by == "mouse":
        page.mouse.move(x, y)
        page.mouse.down()
        for point in path:
            page.mouse.move(*point)
        on_the_way()
        page.mouse.up()
        return
    tools = page.context.new_cdp_session(page)

    def touch(kind, *points):
        fingers = [{"x": x, "y": y} for x, y in points]
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    touch("touchStart", (x, y))
    for point in path:
        touch("touchMove", point)
    on_the_way()
    touch("touchEnd")
    tools.detach()
