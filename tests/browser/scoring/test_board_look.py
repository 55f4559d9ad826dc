"""What the rows draw, ahead of the server too, and the sheet that a wide screen adds."""

import pytest
from playwright.sync_api import expect

from scorekeeper.rules.boxes import BOXES
from scorekeeper.rules.sheet import new_sheet
from scorekeeper.rules.variants import Box, Variant
from tests.support.past_games import give
from tests.support.screens import (
    MISSED,
    button,
    key,
    open_as,
    row,
    saved,
    score_hand,
    scrolls,
    tap_hand,
    total,
)

SIX = ("Ana", "Ben", "Christopher", "Christina", "Grandma Josephine", "Flo")
DRAWN = """rows => rows.map((row) => [
  [...row.classList].sort(),
  row.dataset.done,
  row.querySelector("a").getAttribute("href"),
  row.innerText.split(/\\s+/),
  row.querySelector(".last").ariaLabel,
  [...row.querySelectorAll(".need, .steps i")].map((part) => [...part.classList]),
])"""
NOTE_HOPS = """window.hops = [];
Element.prototype.animate = function () { hops.push(this.closest(".row").id) }"""


def test_four_players_see_their_phase_drawn_and_six_fit(page, ana):
    ana.start(*SIX[:4])
    ana.score("m0 m5 x60 x70")
    open_as(ana, page)
    expect(page.locator(".drawn:visible")).to_have_count(4)
    expect(row(page, "Ana").locator(".need")).to_have_count(7)
    assert scrolls(page) == [False, False]
    row(page, "Ana").get_by_role("link").click()
    expect(page.locator("#phase-2").get_by_text("This does not count")).to_be_visible()
    ana.start(*SIX)
    ana.score("m0 m5 x60 x70 x80 x90")
    assert scrolls(open_as(ana, page)) == [False, False]


@pytest.mark.parametrize(
    "variant", [Variant(out_bonus=10, move_on_after=1, box=Box.GERMAN), BOXES[Box.MASTERS]]
)
def test_a_forecast_draws_the_rows_as_the_server_will_and_cheers_once(page, app, ana, variant):
    give(app, ana, new_sheet(["Ana", "Ben"], variant))
    page.add_init_script(NOTE_HOPS)
    open_as(ana, page)
    page.context.set_offline(True)
    button(page, "Ben went out").click()
    if variant.advance.any_order:
        page.locator("#pad-steps button").nth(3).click()
    key(page, MISSED, 85).click()
    expect(total(page, "Ana")).to_have_text("85")
    expect(row(page, "Ben").locator(".crown")).to_be_visible()
    expect(row(page, "Ana").get_by_role("img", name="Last hand: +85")).to_be_visible()
    forecast = page.locator(".row").evaluate_all(DRAWN)
    page.context.set_offline(False)
    saved(page)
    assert page.evaluate("hops") == ["player-0", "player-1"][variant.advance.any_order :]
    page.reload()
    assert page.locator(".row").evaluate_all(DRAWN) == forecast


def test_nothing_hops_for_someone_who_asks_for_less_motion(page, ana):
    ana.start()
    page.add_init_script(NOTE_HOPS)
    page.emulate_media(reduced_motion="reduce")
    open_as(ana, page)
    score_hand(page, "Ana", 85)
    expect(total(page, "Ben")).to_have_text("85")
    assert page.evaluate("hops") == []


def test_the_sheet_is_fetched_only_for_a_wide_screen_and_follows_the_game(page, ana):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    ana.start()
    open_as(ana, page)
    score_hand(page, "Ana", 85)
    expect(total(page, "Ben")).to_have_text("85")
    assert [address for address in asked if "sheet" in address] == []

    page.set_viewport_size({"width": 1180, "height": 820})
    page.get_by_role("button", name="Ben, hand 1").click()
    key(page, MISSED, 60).click()
    saved(page)
    expect(page.locator('[data-cell="1-1"]')).to_contain_text("= 60")
    page.context.set_offline(True)
    tap_hand(page, "Ben", 5)
    expect(page.locator("[data-phase-of]")).to_have_text(["Phase 3", "Phase 2"])
    expect(page.locator("[data-total]")).to_have_text(["5", "60"])
    assert scrolls(page) == [False, False]
