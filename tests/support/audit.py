"""What every screen must pass."""

from pathlib import Path

from tests.support.checkout import ROOT
from tests.support.databases import need
from tests.support.screens import scrolls

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
# The narrowest phone, and a usual one with the largest text. A theme changes only colors.
SIZES = ((390, "200%"), (320, "100%"))

_LAYOUT = Path(__file__).with_name("layout.js").read_text("utf-8")
_LAYOUT = f"() => {{{_LAYOUT}return layoutFaults()}}"

_VIOLATIONS = """async (rules) => {
  const { violations } = await axe.run({ resultTypes: [], ...(rules && { runOnly: rules }) });
  return violations.map((fault) => `${fault.id}: ${fault.nodes[0].html}`);
}"""
# The rules whose answer depends on the theme. The others run once.
_COLOR_RULES = ["color-contrast", "link-in-text-block"]

# A card in a fanned hand shows a strip of at least 30 × 90 px.
_SMALL_TARGETS = """() => [...(document.querySelector("dialog[open]") ?? document)
  .querySelectorAll("a, button, summary, select, input:not([type=hidden])")]
  .filter((control) => control.checkVisibility() && !control.matches("p a, dd a"))
  .map((control) => control.closest("label") ?? control)
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .filter((card) => !(card.matches(".held") && card.offsetWidth >= 30 && card.offsetHeight >= 90))
  .map((control) => `small target: ${control.outerHTML.slice(0, 120)}`)"""

# Scripts that lay things out do so in the frame after a change of size.
_SET_TEXT = """async (size) => {
  document.documentElement.style.fontSize = size;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}"""


def faults_of(page, read_text=True):
    """Small targets, text that cannot be read whole, and axe's violations in both themes."""
    need(AXE.exists(), "Accessibility checks need axe-core: run `npm install`.")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    size, found = page.viewport_size, page.evaluate(_SMALL_TARGETS)
    page.emulate_media(color_scheme="light", reduced_motion="reduce")
    for width, text in SIZES:
        page.set_viewport_size({"width": width, "height": 664})
        page.evaluate(_SET_TEXT, text)
        faults = page.evaluate(_LAYOUT) if read_text else ["scrolls sideways"] * scrolls(page)[0]
        found += [f"{fault} ({width} px, {text} text)" for fault in faults]
    found += [f"{fault} (light)" for fault in page.evaluate(_VIOLATIONS)]
    page.emulate_media(color_scheme="dark")
    found += [f"{fault} (dark)" for fault in page.evaluate(_VIOLATIONS, _COLOR_RULES)]
    page.emulate_media(color_scheme="light")
    page.evaluate(_SET_TEXT, "")
    page.set_viewport_size(size)
    return found


def audit(page):
    """The quicker checks, for a state that only its own test reaches. Pages go in tours.py."""
    assert faults_of(page, read_text=False) == [], page.url
