from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.decks import play_hand
from tests.support.pocket import on_both_hosts
from tests.support.screens import button, heading, link, scrolls


@on_both_hosts
def test_a_child_who_taps_what_is_marked_wins_despite_a_wrong_tap_a_reload_and_an_undo(page):
    page.goto("/play")
    button(page, "Learn to play").tap()
    coach, marked = page.locator("#coach span:visible"), page.locator(".hinted")

    def follow_until(words):
        while True:
            expect(marked).to_have_count(1)
            if words in (said := coach.inner_text()):
                return
            marked.tap()
            expect(coach).not_to_have_text(said)

    follow_until("tap Lay down")
    page.locator("#card-G5-1").tap()
    expect(coach).to_have_text("Tap that card again to put it back.")
    follow_until("matches your set")
    button(page, "Undo").tap()
    expect(coach).to_contain_text("tap Lay down")
    page.reload()
    follow_until("you win")
    assert not any(scrolls(page))
    marked.tap()
    link(page, "Play a real game").tap()
    expect(button(page, "Start game")).to_be_visible()


def test_the_deal_goes_by_the_phones_calendar_and_its_result_is_copied(app, ana, phone):
    ana.post("/daily", your_name="Ana", today="2025-03-09")
    play_hand(app, ana)
    page = phone(timezone_id="Pacific/Auckland")
    page.clock.set_fixed_time(datetime(2025, 3, 8, 20, tzinfo=UTC))
    page.become(ana)
    page.goto("/play")
    link(page, "Deal of the day").tap()
    expect(heading(page, "Mar 9, 2025")).to_be_visible()
    page.wait_for_load_state()
    page.evaluate("document.oncopy = () => { window.copied = String(getSelection()) }")
    button(page, "Share").tap()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("copied").startswith("Phase 10 deal of the day, Mar 9, 2025 · Ana: ")
