from playwright.sync_api import expect

from tests.support.pocket import on_both_hosts
from tests.support.screens import button, heading, link, start_game

# The page's first element looks at how it would be painted, before any module has run.
WATCH = """new MutationObserver((_, observer) => {
  if (!document.querySelector(".screen")) return;
  observer.disconnect();
  const { backgroundColor, fontSize } = getComputedStyle(document.body);
  window.first = [backgroundColor.match(/\\d+/)[0] < 128 ? "dark" : "light", fontSize];
}).observe(document, { childList: true, subtree: true })"""


def choose(page, *choices):
    link(page, "More").click()
    page.get_by_text("Colors and text size").click()
    for choice in choices:
        page.get_by_role("radio", name=choice, exact=True).check()
    link(page, "Board").click()
    expect(button(page, "Ana went out")).to_be_visible()
    return page.evaluate("first")


@on_both_hosts
def test_a_phone_chooses_its_colors_and_text_size_and_a_page_starts_with_them(page):
    page.add_init_script(WATCH)
    start_game(page, address="new")
    assert choose(page, "Dark", "Large") == ["dark", "20px"]
    page.emulate_media(color_scheme="dark")
    assert choose(page, "Light") == ["light", "20px"]
    assert choose(page, "Automatic", "Normal") == ["dark", "16px"]


def test_a_name_is_whole_wherever_it_fits(page):
    start_game(page, ("Christopher", "Christina", "Ben", "Di", "Ana", "Cy"))
    button(page, "Ben went out").click()
    name = page.locator("#pad-strip .fit", has_text="Christopher")
    whole = "name => name.scrollHeight < 1.5 * name.clientHeight"
    assert not name.evaluate(whole)
    assert name.get_attribute("data-short") == "C…opher"
    page.set_viewport_size({"width": 820, "height": 1100})
    assert name.evaluate(whole)


@on_both_hosts
def test_home_starts_the_same_game_again_and_offers_the_colors(page):
    start_game(page, address="new")
    link(page, "More").click()
    button(page, "End the game here").click()
    expect(heading(page, "Game over")).to_be_visible()
    link(page, "Home").click()
    button(page, "Colors and text size").click()
    page.get_by_role("radio", name="Dark").check()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    button(page, "Done").click()
    button(page, "Same as last time").dblclick()
    expect(button(page, "Ben went out")).to_be_visible()
    link(page, "Home").click()
    expect(page.get_by_role("link", name="Ana, Ben Hand 1")).to_have_count(1)
