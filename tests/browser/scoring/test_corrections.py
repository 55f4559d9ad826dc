from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.pocket import on_both_hosts
from tests.support.screens import button, heading, link, open_as, row, tap_hand, total


@on_both_hosts
def test_a_hand_is_inserted_and_deleted_from_the_sheet(ana, page):
    ana.start()
    ana.score("m0 x50", "x60 m0")
    open_as(ana, page, "sheet")
    bens = page.locator('[data-total="1"]')
    link(page, "Hand 2").click()
    link(page, "Insert a hand before").click()
    page.get_by_label("Ana's points").fill("0")
    page.get_by_label("Made the phase").first.check()
    page.get_by_label("Ben's points").fill("7")
    button(page, "Save hand").click()
    expect(page.get_by_text("cannot add up to 7")).to_be_visible()
    audit(page)
    button(page, "Save hand").click()
    expect(bens).to_have_text("57")
    link(page, "Hand 1").click()
    button(page, "Delete this hand").click()
    expect(bens).to_have_text("7")
    page.wait_for_load_state()
    button(page, "Undo").click()
    expect(bens).to_have_text("57")


def test_with_no_connection_a_form_and_the_board_stay_as_they_are(ana, page):
    ana.start()
    ana.score("m0 x50")
    open_as(ana, page, "hand/1")
    page.get_by_label("Ben's points").fill("65")
    page.context.set_offline(True)
    button(page, "Save hand").click()
    expect(page.get_by_text("Not saved: there was no answer.")).to_be_visible()
    page.context.set_offline(False)
    button(page, "Try again").click()
    expect(page.locator('[data-total="1"]')).to_have_text("65")

    link(page, "Board").click()
    expect(heading(page, "Hand 2")).to_be_visible()
    page.wait_for_load_state()
    page.context.set_offline(True)
    tap_hand(page, "Ana", 50)
    expect(button(page, "Review")).to_be_visible()
    row(page, "Ben").get_by_role("link").click()
    expect(heading(page, "Not saved yet")).to_be_visible()


@on_both_hosts
def test_a_start_is_corrected_from_the_sheet_and_a_leaver_comes_back(ana, page):
    ana.start()
    ana.score("m0 x50")
    ana.post("players", name="Cy", points="650")
    ana.post("players/1", action="leave")
    open_as(ana, page, "sheet")
    page.get_by_role("link", name="Cy start").click()
    page.wait_for_load_state()
    page.locator("#player-2").get_by_label("Starts with points").fill("65")
    button(page, "Correct the start").click()
    expect(page.get_by_text("with a total of 65.")).to_be_visible()
    page.get_by_text("Add a player").click()
    page.get_by_label("Name", exact=True).fill("ben")
    button(page, "Add to the game").click()
    expect(page.get_by_text("Ben is already on the sheet")).to_be_visible()
    audit(page)
    button(page, "Come back").click()
    expect(heading(page, "Hand 2")).to_be_visible()
    expect(page.get_by_text("Ben is back.")).to_be_visible()
    expect(total(page, "Cy")).to_have_text("65")
