"""A game from paper, and a game's name and date, on a phone."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.pocket import on_both_hosts
from tests.support.screens import button, heading, link, start_game

# Still 9 March in Honolulu.
MOMENT = datetime(2024, 3, 10, 5, tzinfo=UTC)


def person(page, number):
    return page.get_by_role("group", name=f"Player {number}", exact=True)


def test_a_game_from_paper_survives_a_reload_and_a_failed_send_and_offers_another(page):
    start_game(page, ("Ana", "Ben", "Cy"))
    page.goto("/paper")
    page.get_by_label("Date").fill("2024-03-09")
    for name in ("Cy", "Ana"):
        button(page, name).click()
    person(page, 1).get_by_label("Total").click()
    page.keyboard.type("210\n95\n")
    person(page, 1).get_by_label("Won").check()
    audit(page)
    page.reload()
    page.route("**/paper", lambda route: route.fulfill(status=503, body="Away"), times=1)
    button(page, "Save").click()
    expect(page.get_by_text("Away")).to_be_visible()
    page.goto("/paper")
    button(page, "Save").click()
    expect(heading(page, "Add another")).to_be_visible()
    expect(person(page, 2).get_by_label("Player 2")).to_have_value("Ana")
    expect(person(page, 2).get_by_label("Total")).to_have_value("")
    link(page, "Saved: Mar 9, 2024. Cy wins!").click()
    expect(page.get_by_role("row", name="Ana 95")).to_be_visible()
    page.goto("/paper")
    expect(person(page, 1).get_by_label("Player 1")).to_have_value("")


@on_both_hosts
def test_a_game_and_its_rematch_take_the_phones_day_and_a_name_survives_a_reload(phone):
    page = phone(timezone_id="Pacific/Honolulu")
    page.clock.set_fixed_time(MOMENT)
    start_game(page)
    link(page, "More").click()
    link(page, "Name, note and date").click()
    expect(page.get_by_label("Date")).to_have_value("2024-03-09")
    page.get_by_label("Name of the game").fill("Cabin")
    page.reload()
    button(page, "Save").click()
    expect(page.get_by_text("The game is now called “Cabin”.")).to_be_visible()
    link(page, "More").click()
    page.clock.set_fixed_time(MOMENT.replace(day=11))
    button(page, "Rematch").click()
    expect(heading(page, "Hand 1")).to_be_visible()
    page.goto("/history")
    for day in ("Mar 9, 2024", "Mar 10, 2024"):
        expect(page.get_by_text(day)).to_be_visible()
