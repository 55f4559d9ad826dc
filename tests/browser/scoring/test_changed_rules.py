"""An entry that waits on a phone while the rules change."""

from dataclasses import replace

from playwright.sync_api import expect

from scorekeeper.games.core.events import Edit
from scorekeeper.games.core.writing import writing
from tests.support.past_games import give
from tests.support.screens import MISSED, button, key, open_as, tap_hand, total
from tests.support.sheets import sheet_of


def test_ticks_that_waited_are_entered_again_once_points_are_counted(app, ana, page):
    address = give(app, ana, sheet_of(players=2, count_points=False))
    open_as(ana, page).context.set_offline(True)
    button(page, "Ana made it").click()
    button(page, "Save hand").click()
    with app.app_context(), writing(address) as writer:
        sheet = writer.game.sheet
        counting = replace(sheet.variant, count_points=True)
        writer.write_sheet(Edit.VARIANT, replace(sheet, variant=counting))
    with page.expect_event("load"):
        page.context.set_offline(False)
    expect(page.locator("#review-why")).to_contain_text("Points are counted now")
    button(page, "Discard it").click()
    tap_hand(page, "Ana")
    key(page, MISSED, 60).click()
    expect(page.locator("#waiting")).to_be_hidden()
    expect(total(page, "Ben")).to_have_text("60")
