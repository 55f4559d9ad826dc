"""Several phones enter one game: every entry reaches its own hand, or the phone asks."""

import pytest
from playwright.sync_api import expect

from tests.support.pocket import on_both_hosts
from tests.support.screens import (
    MADE,
    MISSED,
    button,
    heading,
    join_as,
    key,
    open_as,
    reconnect,
    row,
    saved,
    score_hand,
    start_game,
    tap_hand,
    total,
)

QUESTION = "Which hand is this for?"


@pytest.fixture
def host(page):
    start_game(page, ("Ana", "Ben", "Cy"))
    return page


@pytest.fixture
def ben(phone, host):
    return join_as(phone, host, "Ben")


def my_points(page, points, hand=None):
    button(page, "My points").click()
    if hand:
        expect(heading(page, QUESTION)).to_be_visible()
        button(page, f"Hand {hand}").click()
    key(page, MADE if points < 50 else MISSED, points).click()


def cut_off(page):
    """An emulated outage alone would leave the open stream running."""
    page.context.set_offline(True)
    reconnect(page)


@pytest.mark.parametrize("host_enters_ben", [True, False])
def test_a_guests_two_offline_entries_are_two_hands(host, ben, host_enters_ben):
    cut_off(ben)
    my_points(ben, 90)
    my_points(ben, 15, hand=2)
    if host_enters_ben:
        score_hand(host, "Ana", 90, 5)
        score_hand(host, "Ana", 15, 5)
    ben.context.set_offline(False)
    for hand in () if host_enters_ben else (1, 2):
        expect(host.get_by_text(f"Hand {hand} is waiting for Ana and Cy.")).to_be_visible()
        score_hand(host, "Ana", 5)
    saved(ben)
    expect(heading(ben, "Hand 3")).to_be_visible()
    expect(total(host, "Ben")).to_have_text("105")
    expect(row(host, "Ben")).to_contain_text("Phase 2")


def test_points_for_a_hand_that_the_host_has_just_finished_are_asked_about(host, ben):
    score_hand(host, "Ana", 90, 5)
    expect(heading(ben, "Hand 2")).to_be_visible()
    my_points(ben, 85, hand=1)
    expect(host.get_by_text("changed Ben's hand 1 from ✗ 90 to ✗ 85.")).to_be_visible()
    # From here on the phone knows, and an entry is two taps.
    my_points(ben, 15)
    expect(host.get_by_text("Hand 2 is waiting for Ana and Cy.")).to_be_visible()
    score_hand(host, "Ana", 5)
    expect(total(ben, "Ben")).to_have_text("100")


def test_a_guess_made_on_an_old_screen_can_be_moved_to_its_hand(host, ben):
    cut_off(ben)
    score_hand(host, "Ana", 90, 5)
    my_points(ben, 15)
    ben.context.set_offline(False)
    button(ben, "Hand 2").click()
    expect(button(host, "Ben's points: ✓ 15")).to_be_visible()
    expect(total(host, "Ben")).to_have_text("90")


def test_a_player_added_meanwhile_is_named_and_entered_first(host, ben):
    cut_off(ben)
    tap_hand(ben, "Ana", 5, 60)
    tap_hand(ben, "Ana", 5, 60)
    host.goto(host.url + "players")
    host.get_by_text("Add a player").click()
    host.get_by_label("Name", exact=True).fill("Dee")
    button(host, "Add to the game").click()
    expect(row(host, "Dee")).to_be_visible()
    ben.context.set_offline(False)
    for hand in (1, 2):
        expect(ben.get_by_text(f"Hand {hand} is waiting for Dee.").last).to_be_attached()
        expect(heading(ben, f"Hand {hand}")).to_be_visible()
        button(ben, "Continue").click()
        key(ben, MISSED, 70).click()
    expect(host.locator(".total b")).to_have_text(["0", "10", "120", "140"])


def test_waiting_hands_all_move_when_a_forgotten_one_is_inserted(ana, phone):
    ana.start()
    ana.score("m0 x50")
    page = open_as(ana, phone())
    cut_off(page)
    for points in (60, 70, 80):
        tap_hand(page, "Ana", points)
    rows = {"rows-0-points": 0, "rows-0-made": "y", "rows-1-points": 55}
    ana.post("hand/1", insert=1, **rows, **{f"rows-{p}-player": p for p in (0, 1)})
    page.context.set_offline(False)
    button(page, "Hand 3").click()
    saved(page)
    hands = ana.get("game.json").json()["hands"]
    assert [hand["Ben"]["points"] for hand in hands] == [55, 50, 60, 70, 80]


def test_saying_late_who_went_out_is_asked_about(host, ben):
    my_points(ben, 90)
    expect(button(host, "Ben's points: ✗ 90")).to_be_visible()
    score_hand(host, "Ana", 5)
    expect(heading(ben, "Hand 2")).to_be_visible()
    button(ben, "Ana went out").click()
    expect(heading(ben, QUESTION)).to_be_visible()


def test_whoever_went_out_is_asked_only_if_they_say_so_again(host, ben):
    score_hand(host, "Ben", 5, 60)
    expect(heading(ben, "Hand 2")).to_be_visible()
    button(ben, "My points").click()
    button(ben, "Went out").click()
    expect(heading(ben, QUESTION)).to_be_visible()
    button(ben, "Close").click()
    my_points(ben, 15)
    expect(host.get_by_text("Hand 2 is waiting for Ana and Cy.")).to_be_visible()


@on_both_hosts
def test_the_host_can_take_players_in_any_order_without_a_question(host):
    button(host, "Ana went out").click()
    button(host, "Close").click()
    button(host, "Cy's points").click()
    expect(heading(host, "Cy's points")).to_be_visible()


def test_an_entry_that_another_tab_sends_stays_on_this_one(host):
    other = host.context.new_page()
    other.goto(host.url)
    for cut in ("**/entries", host.url, host.url + "?since=*"):
        host.route(cut, lambda route: route.abort())
    reconnect(host)
    button(host, "Ana went out").click()
    expect(other.get_by_text("Hand 1 is waiting for Ben and Cy.")).to_be_visible()
    key(host, MADE, 5).click()
    expect(host.locator("#pad-strip")).to_have_text("Ana outBen ✓ 5Cy ?")


def test_back_leaves_a_guests_entry_of_the_same_value(host, ben):
    button(host, "Ana went out").click()
    my_points(ben, 15)
    saved(ben)
    key(host, MADE, 15).click()
    button(host, "Back").click()
    expect(host.locator("#waiting")).to_be_hidden()
    expect(host.locator("#pad-strip")).to_have_text("Ana outBen ✓ 15Cy –")


def test_a_question_follows_the_game_and_goes_when_it_no_longer_holds(host, ben):
    button(host, "Ana went out").click()
    my_points(ben, 15)
    saved(ben)
    key(host, MADE, 20).click()
    expect(host.get_by_text("for Ben: made the phase, 15 points")).to_be_visible()
    my_points(ben, 10, hand=1)
    expect(host.get_by_text("for Ben: made the phase, 10 points")).to_be_visible()
    button(ben, "Undo").click()
    expect(host.locator("#review")).to_be_hidden()
    expect(button(ben, "Ben's points: ✓ 20")).to_be_visible()


def test_the_board_goes_on_offline_and_says_that_it_is_not_saved(host):
    cut_off(host)
    tap_hand(host, "Ana", 5, 60)
    tap_hand(host, "Cy", 10, 85)
    forecast = [
        "Phase 3 Ana starts Set of 4 + run of 4 10 1st",
        "Phase 2 Ben Set of 3 + run of 4 90 3rd",
        "Phase 2 Cy deals Set of 3 + run of 4 60 2nd",
    ]

    def rows():
        words = ".tile, .line, .who small, .total"
        shown = [
            " ".join(row.locator(words).all_inner_texts()) for row in host.locator(".row").all()
        ]
        return [" ".join(text.split()) for text in shown]

    expect(heading(host, "Hand 3")).to_be_visible()
    expect(host.locator(".unsaved")).to_be_visible()
    assert rows() == forecast
    host.context.set_offline(False)
    saved(host)
    expect(host.locator(".unsaved")).to_be_hidden()
    assert rows() == forecast


def test_the_forecast_never_names_a_winner(page):
    start_game(page, address="/new?phases=1")
    cut_off(page)
    tap_hand(page, "Ana", 60)
    expect(heading(page, "Last hand entered")).to_be_visible()
    expect(button(page, "Ana went out")).to_have_count(0)
    assert "1st" not in page.locator(".rows").inner_text()
    page.context.set_offline(False)
    expect(heading(page, "Ana wins!")).to_be_visible()


def test_waiting_entries_are_corrected_and_taken_back_offline(host):
    cut_off(host)
    for _ in range(2):
        tap_hand(host, "Ana", 5, 60)
    for name, points in (("Undo", "60"), ("Redo", "120"), ("Undo", "60")):
        button(host, name).click()
        expect(total(host, "Cy")).to_have_text(points)
    tap_hand(host, "Ben", 10, 70)
    button(host, "Review").click()
    button(host, "Hand 1: Cy ✗ 60").click()
    key(host, MISSED, 65).click()
    expect(total(host, "Cy")).to_have_text("135")
    button(host, "Review").click()
    button(host, "Take back: Hand 1: Ben ✓ 5").click()
    expect(button(host, "Hand 1: Ben ✓ 5")).to_have_count(0)
    host.context.set_offline(False)
    expect(host.locator("#waiting p")).to_have_text("Hand 1 is waiting for Ben.")
    button(host, "Continue").click()
    key(host, MADE, 15).click()
    saved(host)
    host.reload()
    expect(host.locator(".total b")).to_have_text(["10", "15", "135"])


def test_the_sheet_shows_waiting_hands(ana, page):
    ana.start()
    open_as(ana, page, "sheet")
    cut_off(page)
    for hand in (1, 2):
        page.get_by_role("button", name=f"Ana, hand {hand}").click()
        button(page, "Went out").click()
        key(page, MISSED, 60).click()
    expect(page.locator("[data-total]")).to_have_text(["0", "120"])
    expect(button(page, "Ben, hand 2: ✗ 60")).to_be_visible()


@pytest.mark.parametrize(
    ("cards", "verdict", "doubt"),
    [
        (12, MISSED, "Cards counted: 12. Without the phase, Ben had 10."),
        (3, MISSED, "Cards counted: 3. Without the phase, Ben had 10."),
        (10, MADE, "Cards counted: 10. After laying down, Ben had at most 4."),
    ],
)
@on_both_hosts
def test_a_count_of_the_wrong_number_of_cards_is_questioned(host, cards, verdict, doubt):
    button(host, "Ana went out").click()
    button(host, "Count the cards").click()
    for card in range(cards):
        button(host, "Wild" if cards == 3 else "1–9").click()
        if card == 1:
            host.reload()
    button(host, verdict).click()
    expect(host.get_by_text(doubt)).to_be_visible()
    button(host, "Change it").click()
    expect(host.get_by_text(f"Cards: {cards}")).to_be_visible()


def test_my_points_is_on_screen_with_twelve_players(ana, phone):
    ana.start(*(f"Player {number}" for number in range(12)))
    guest = phone()
    guest.goto(ana.link("join").removeprefix("http://table.test"))
    guest.get_by_text("Which player are you?").click()
    button(guest, "I am Player 3").click()
    expect(button(guest, "My points")).to_be_in_viewport(ratio=1)
