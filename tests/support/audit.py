"""What every screen must pass."""

from tests.support.checkout import ROOT
from tests.support.databases import need
from tests.support.screens import scrolls

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

_VIOLATIONS = """async () => (await axe.run()).violations.map(
  (fault) => `${fault.id}: ${fault.nodes.map((node) => node.html).slice(0, 3)}`)"""

# A card in a fanned hand shows a strip of at least 30 × 90 px.
_SMALL_TARGETS = """() => [...(document.querySelector("dialog[open]") ?? document)
  .querySelectorAll("a, button, summary, select, input:not([type=hidden])")]
  .filter((control) => control.checkVisibility() && !control.matches("p a, dd a"))
  .map((control) => control.closest("label") ?? control)
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .filter((card) => !(card.matches(".held") && card.offsetWidth >= 30 && card.offsetHeight >= 90))
  .map((control) => control.outerHTML.slice(0, 120))"""


def audit(page):
    """No axe violation in either theme, no small target, and no sideways scrolling."""
    need(AXE.exists(), "Accessibility checks need axe-core: run `npm install`.")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        assert page.evaluate(_VIOLATIONS) == [], f"{page.url} in {theme}"
    assert page.evaluate(_SMALL_TARGETS) == [], page.url
    size = page.viewport_size
    for width, text in ((320, "100%"), (390, "200%")):
        page.set_viewport_size({"width": width, "height": 664})
        page.evaluate("size => { document.documentElement.style.fontSize = size }", text)
        assert not scrolls(page)[0], f"{page.url} scrolls sideways at {width} px, {text} text"
    page.evaluate("() => { document.documentElement.style.fontSize = '' }")
    page.set_viewport_size(size)
