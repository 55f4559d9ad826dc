"""Entering hands in a game without points, and the keys under other house rules."""

from dataclasses import replace

from playwright.sync_api import expect

from scorekeeper.games.core.events import Edit
from scorekeeper.games.core.writing import writing
from scorekeeper.rules.sheet import edits
from scorekeeper.rules.variants import Box
from tests.support.audit import audit
from tests.support.past_games import give
from tests.support.screens import (
    MADE,
    MISSED,
    button,
    heading,
    join_as,
    key,
    link,
    open_as,
    row,
    saved,
    scrolls,
    tap_hand,
    total,
)
from tests.support.sheets import sheet_of


def tick(page, name):
    return page.locator("#pad-ticks").get_by_role("button", name=name)


def ticked_hand(page, first, *others):
    button(page, f"{first} made it").click()
    for name in others:
        tick(page, name).click()
    button(page, "Save hand").click()


def on_phases(page, *numbers):
    expect(page.locator(".tile")).to_have_text([f"Phase {n}" for n in numbers])


def test_a_hand_is_a_tap_for_each_who_made_it_and_one_more(app, ana, page):
    give(app, ana, sheet_of(players=4, count_points=False))
    open_as(ana, page)
    button(page, "Ben made it").tap()
    tick(page, "Di").tap()
    page.reload()
    expect(tick(page, "Di")).to_have_attribute("aria-pressed", "true")
    audit(page)
    button(page, "Save hand").tap()
    expect(page.get_by_text("Hand 1 saved.")).to_be_visible()
    button(page, "Nobody made it").tap()
    expect(page.get_by_text("Hand 2 saved.")).to_be_visible()
    button(page, "Undo").tap()
    expect(heading(page, "Hand 2")).to_be_visible()

    link(page, "Sheet").tap()
    page.wait_for_load_state()
    page.get_by_role("button", name="Cy, hand 1").tap()
    button(page, MADE).tap()
    saved(page)
    link(page, "Board").tap()
    on_phases(page, 1, 2, 2, 2)


def test_in_any_order_each_tick_asks_for_its_phase(app, ana, page):
    give(app, ana, sheet_of(players=3, advance="any_order", count_points=False))
    open_as(ana, page)
    button(page, "Ana made it").click()
    page.get_by_role("button", name="Phase 4").click()
    tick(page, "Ben").click()
    button(page, "Back").click()
    tick(page, "Cy").click()
    page.get_by_role("button", name="Phase 10").click()
    button(page, "Save hand").click()
    saved(page)
    needs = ["Needs 1, 2, 3, 5–10", "Needs 1–10", "Needs 1–9"]
    expect(page.locator(".row .who small")).to_have_text(needs)


def test_ticks_and_misses_go_on_without_a_connection(app, ana, page):
    give(app, ana, sheet_of(players=3, count_points=False, move_on_after=2))
    open_as(ana, page)
    page.context.set_offline(True)
    ticked_hand(page, "Ana", "Ben")
    expect(row(page, "Cy")).to_contain_text("miss 1 of 2")
    ticked_hand(page, "Ana")
    expect(row(page, "Cy")).to_contain_text("moved on")
    button(page, "Nobody made it").click()
    on_phases(page, 3, 3, 2)
    button(page, "Undo").click()
    on_phases(page, 3, 2, 2)
    page.context.set_offline(False)
    saved(page)
    assert "Hand 3" in ana.read()
    assert "miss 1 of 2" in ana.rows()[1]


def test_giving_way_to_a_guest_keeps_the_other_ticks(app, ana, page, phone):
    give(app, ana, sheet_of(players=3, count_points=False))
    cy = join_as(phone, open_as(ana, page), "Cy", own="My phase")
    button(page, "Ana made it").click()
    button(cy, "My phase").click()
    button(cy, MADE).click()
    saved(cy)
    expect(button(cy, "Nobody else made it")).to_be_visible()
    button(page, "Save hand").click()
    button(page, "Keep theirs").click()
    expect(heading(page, "Hand 2")).to_be_visible()
    on_phases(page, 2, 1, 2)


def test_a_phone_that_missed_the_last_hand_asks_which_this_is(app, ana, page, phone):
    give(app, ana, sheet_of(players=3, count_points=False))
    cy = join_as(phone, open_as(ana, page), "Cy", own="My phase")
    ticked_hand(page, "Cy")
    expect(heading(cy, "Hand 2")).to_be_visible()
    button(cy, "Cy made it").click()
    button(cy, "Hand 2").click()
    expect(page.get_by_text("Hand 2 is waiting for Ana and Ben.")).to_be_visible()
    button(page, "Nobody else made it").click()
    on_phases(page, 1, 1, 3)


def test_an_open_pad_follows_a_change_to_no_points(app, ana, page):
    address = give(app, ana, sheet_of(players=3))
    tap_hand(open_as(ana, page), "Ana")
    expect(page.locator("#waiting")).to_be_hidden()
    with app.app_context(), writing(address, "stop counting") as writer:
        sheet = writer.game.sheet
        changed = edits.change_variant(sheet, replace(sheet.variant, count_points=False))
        writer.write_sheet(Edit.VARIANT, changed)
    key(page, MADE, 5).click()
    tick(page, "Cy").click()
    button(page, "Save hand").click()
    on_phases(page, 2, 2, 2)


def test_dear_cards_get_higher_keys_and_a_bonus_counts_offline(app, ana, page):
    give(app, ana, sheet_of(players=3, wild_points=50, out_bonus=20))
    open_as(ana, page).context.set_offline(True)
    tap_hand(page, "Ana")
    button(page, "Higher keys").click()
    assert scrolls(page) == [False, False]
    key(page, MISSED, 245).click()
    key(page, MADE, 5).click()
    for name, points in (("Ana", "−20"), ("Ben", "245"), ("Cy", "5")):
        expect(total(page, name)).to_have_text(points)


def test_the_master_box_counts_special_cards_and_questions_nothing(app, ana, page):
    give(app, ana, sheet_of(players=2, box=Box.MASTER, wild_points=20, skip_points=20))
    tap_hand(open_as(ana, page), "Ana")
    button(page, "Count the cards").click()
    button(page, "Special card").click()
    button(page, MISSED).click()
    saved(page)
    expect(total(page, "Ben")).to_have_text("20")


def test_six_players_fit_with_every_line_that_the_rules_add(app, ana, page):
    rules = {"count_points": False, "move_on_after": 3, "rulings": ("No peeking. " * 15,)}
    give(app, ana, sheet_of(players=6, phases=(2, 3), **rules))
    ana.score("m0 m0 x0 x0 x0 x0")
    open_as(ana, page)
    expect(page.locator("#stakes")).to_be_visible()
    assert scrolls(page) == [False, False]
    audit(page)
