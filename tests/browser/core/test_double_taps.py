"""A finger that bounces, on a page that stays and on one that is replaced."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.pocket import on_both_hosts
from tests.support.screens import button, link, open_as, start_game


@pytest.fixture
def page(phone):
    """Its clock stands still, so the second tap is 300 ms late however slow the machine is."""
    page = phone()
    page.clock.install(time=time.time())
    return page


def double_tap(page, control, then):
    """The second tap comes once the first has put `then` on the screen."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*spot)
    expect(then).to_be_visible()
    page.clock.run_for(300)
    page.evaluate("addEventListener('click', (tap) => { window.hit = tap.target.className })")
    page.touchscreen.tap(*spot)
    page.clock.resume()
    page.wait_for_function("() => window.hit !== undefined")
    return page.evaluate("hit")


@on_both_hosts
def test_a_double_tap_deletes_one_game(ana, page):
    for name in ("Ben", "Cy", "Di"):
        ana.start("Ana", name)
    open_as(ana, page).goto("/history")
    deleted = page.get_by_text("Game deleted.")
    assert double_tap(page, button(page, "Delete").nth(1), deleted) == "shield"
    expect(button(page, "Delete")).to_have_count(2)
    button(page, "Delete").first.click()
    expect(button(page, "Delete")).to_have_count(1)


@on_both_hosts
def test_a_double_tap_deletes_one_list(ana, page):
    ana.start()
    for name, phases in (("One", "1;2"), ("Two", "3;4")):
        ana.post("/lists/edit", save="", name=name, phases=phases)
    open_as(ana, page).goto("/lists")
    delete = page.get_by_role("button", name="Delete")
    assert double_tap(page, delete.first, page.get_by_text("was deleted.")) == "shield"
    expect(delete).to_have_count(1)


@on_both_hosts
def test_a_double_tap_on_a_link_touches_nothing_on_the_next_page(page):
    page.goto("/")
    assert double_tap(page, link(page, "Keep score"), button(page, "Start game")) == "shield"


@on_both_hosts
def test_a_double_tap_misses_the_dialog_that_it_opens_and_the_page_that_it_uncovers(page):
    start_game(page)
    assert double_tap(page, button(page, "Ana went out"), page.locator("#pad")) == "shield"
    page.reload()
    assert (
        double_tap(page, page.locator("#pad-close"), page.locator("body:not(:has(#pad[open]))"))
        == "shield"
    )


@on_both_hosts
def test_a_key_that_repeats_takes_both_taps(page):
    page.goto("/check")
    held = page.locator("#hand button")
    double_tap(page, page.locator(".deck .wild"), held)
    expect(held).to_have_count(2)
