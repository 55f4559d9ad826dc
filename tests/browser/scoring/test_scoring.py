import pytest
from playwright.sync_api import expect

from tests.support.pocket import always_on_both_hosts, on_both_hosts
from tests.support.screens import (
    MADE,
    MISSED,
    button,
    heading,
    key,
    link,
    row,
    saved,
    score_hand,
    scrolls,
    start_game,
    total,
)

FOUR = ("Ana", "Ben", "Cy", "Di")


@always_on_both_hosts
def test_a_four_player_hand_takes_four_taps_and_a_correction_three(page, edition):
    start_game(page, FOUR)
    assert page.evaluate("isSecureContext") is (edition == "pocket")
    button(page, "Ana went out").tap()
    for name, group, points in (("Ben", MADE, 50), ("Cy", MISSED, 50), ("Di", MADE, 5)):
        expect(heading(page, f"{name}'s points")).to_be_visible()
        assert scrolls(page) == [False, False]
        assert page.evaluate("document.activeElement.tagName") != "INPUT"
        key(page, group, points).tap()
    expect(page.get_by_text("Hand 1 saved. Ana went out.")).to_be_visible()
    expect(row(page, "Ben")).to_contain_text("Set of 3 + run of 4")
    expect(row(page, "Cy")).to_contain_text("2 sets of 3")

    link(page, "Sheet").tap()
    page.wait_for_load_state()
    page.get_by_role("button", name="Cy, hand 1").tap()
    key(page, MADE, 15).tap()
    expect(page.get_by_text("Hand 1 corrected: Cy, made the phase, 15 points")).to_be_visible()


@on_both_hosts
def test_six_long_names_fit_without_scrolling(page):
    names = [f"Great-Grandmother Maximiliana {n}" for n in "ABCDEF"]
    start_game(page, names, "Even phases")
    score_hand(page, names[0], 145, 145, 5, 145, 145)
    assert scrolls(page) == [False, False]
    button(page, f"{names[1]} went out").click()
    assert scrolls(page) == [False, False]


@on_both_hosts
def test_a_classic_game_through_a_tie_break_to_a_rematch(page):
    start_game(page)
    for hand in range(10):
        score_hand(page, ("Ana", "Ben")[hand % 2], 5)
    expect(heading(page, "Ana and Ben are level")).to_be_visible()
    button(page, "Ben went out").click()
    expect(heading(page, "Ben wins!")).to_be_visible()
    page.reload()
    button(page, "Rematch").click()
    expect(heading(page, "Hand 1")).to_be_visible()
    expect(row(page, "Ben")).to_contain_text("deals")


@pytest.mark.parametrize(
    ("variant", "hands", "second_phase"),
    [("Ten hands", 10, "Phase 2"), ("Fewer phases", 5, "Phase 1"), ("Even phases", 5, "Phase 2")],
)
@on_both_hosts
def test_each_printed_variant_is_played_to_its_winner(page, variant, hands, second_phase):
    start_game(page, ("Ana", "Ben"), variant)
    score_hand(page, "Ana", 50)
    expect(row(page, "Ben")).to_contain_text(second_phase)
    for _ in range(hands - 1):
        score_hand(page, "Ana", 50)
    expect(heading(page, "Ana wins!")).to_be_visible()
    expect(total(page, "Ben")).to_have_text(str(50 * hands))


@on_both_hosts
def test_a_bounced_tap_does_not_score_the_next_player(page):
    start_game(page, FOUR)
    button(page, "Di went out").dblclick()
    expect(heading(page, "Ana's points")).to_be_visible()
    key(page, MISSED, 85).dblclick()
    expect(heading(page, "Ben's points")).to_be_visible()
    expect(page.locator("#pad-strip")).to_have_text("Ana ✗ 85Ben ?Cy –Di out")


@on_both_hosts
def test_a_reload_or_the_back_button_loses_nothing_mid_hand(page):
    start_game(page, FOUR)
    button(page, "Ana went out").click()
    key(page, MADE, 15).click()
    page.reload()
    expect(heading(page, "Cy's points")).to_be_visible()
    page.go_back()
    button(page, "Continue").click()
    key(page, MISSED, 60).click()
    key(page, MISSED, 70).click()
    expect(page.locator(".total b")).to_have_text(["0", "15", "60", "70"])


@on_both_hosts
def test_a_wrong_went_out_is_taken_back_or_moved(page):
    start_game(page, ("Ana", "Ben", "Cy"))
    button(page, "Ben went out").click()
    button(page, "Back").click()
    button(page, "Cy went out").click()
    button(page, "Went out").click()
    expect(heading(page, "Cy's points")).to_be_visible()
    key(page, MADE, 10).click()
    button(page, "Cy ✓ 10").click()
    key(page, MADE, 20).click()
    key(page, MISSED, 55).click()
    expect(page.get_by_text("Hand 1 saved. Ana went out.")).to_be_visible()
    expect(page.locator(".total b")).to_have_text(["0", "55", "20"])
    button(page, "Undo").click()
    expect(page.locator(".total b")).to_have_text(["0", "0", "0"])


@on_both_hosts
def test_back_after_a_look_at_the_strip_erases_nothing_and_a_stray_start_is_undone(page):
    start_game(page, FOUR)
    button(page, "Ana went out").click()
    key(page, MADE, 5).click()
    key(page, MADE, 10).click()
    button(page, "Ben ✓ 5").click()
    button(page, "Back").click()
    expect(page.locator("#pad-strip")).to_have_text("Ana outBen ✓ 5Cy ✓ 10Di ?")
    button(page, "Close").click()
    button(page, "Undo").click()
    expect(page.get_by_text("Hand 1 was taken back.")).to_be_visible()
    expect(button(page, "Di went out")).to_be_visible()


@on_both_hosts
def test_back_takes_back_a_moved_went_out(page):
    start_game(page, FOUR)
    button(page, "Ana went out").click()
    button(page, "Went out").click()
    key(page, MISSED, 85).click()
    button(page, "Back").click()
    expect(page.locator("#pad-strip")).to_have_text("Ana outBen ?Cy –Di –")
    button(page, "Back").click()
    saved(page)
    expect(button(page, "Ana went out")).to_be_visible()


def test_any_order_offers_each_open_phase_once_even_offline(page):
    start_game(page, ("Ana", "Ben"), "Even phases", "Make the phases in any order")
    offered = page.locator("#pad-steps button")
    button(page, "Ana went out").click()
    offered.nth(1).click()
    button(page, "Ana out").click()
    key(page, MADE, 5).click()
    expect(offered).to_have_count(5)
    page.context.set_offline(True)
    offered.nth(1).click()
    key(page, MISSED, 50).click()
    button(page, "Ana went out").click()
    expect(offered).to_contain_text(["Phase 2", "Phase 6", "Phase 8", "Phase 10"])
    expect(offered).to_have_count(4)


@on_both_hosts
def test_counting_the_cards_and_other_numbers(page):
    start_game(page, ("Ana", "Ben", "Cy"), address="/new?wild=20")
    button(page, "Ana went out").click()
    button(page, "Count the cards").click()
    for card in ("Wild", "1–9", "1–9", "Skip"):
        button(page, card).click()
    button(page, MADE).click()
    button(page, "Other number").click()
    button(page, MISSED).click()
    expect(page.get_by_text("A blank does not count as 0.")).to_be_visible()
    page.get_by_role("textbox", name="Points").fill("855")
    button(page, MISSED).click()
    expect(page.get_by_text("whole number from 0 to 500")).to_be_visible()
    for digit in ("Delete a digit", "Delete a digit", "7"):
        button(page, digit).click()
    button(page, MISSED).click()
    expect(page.get_by_text("cannot add up to 87")).to_be_visible()
    button(page, "Keep it").click()
    saved(page)
    expect(page.locator(".total b")).to_have_text(["0", "45", "87"])


@on_both_hosts
def test_set_up_keeps_a_fifth_player_through_a_reload_and_offers_recent_names(page):
    start_game(page, FOUR)
    page.goto("/new")
    for name in FOUR:
        button(page, name).click()
    button(page, "Add a player").click()
    page.get_by_label("Player 5").fill("Abuela")
    page.reload()
    expect(page.get_by_label("Player 5")).to_have_value("Abuela")
    button(page, "Start game").click()
    expect(page.locator(".line b")).to_have_text([*FOUR, "Abuela"])


def test_a_hand_is_entered_without_javascript(phone):
    page = phone(java_script_enabled=False)
    start_game(page)
    button(page, "Ana went out").click()
    page.get_by_label("Ben's points").fill("85")
    button(page, "Save hand").click()
    expect(total(page, "Ben")).to_have_text("85")
    button(page, "Undo").click()
    expect(total(page, "Ben")).to_have_text("0")


@on_both_hosts
def test_a_game_is_scored_by_keyboard_alone(page):
    def press(target):
        for _ in range(60):
            if target.evaluate("target => target === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    start_game(page, address="/new?phases=1;2")
    for _ in range(2):
        press(button(page, "Ben went out"))
        expect(heading(page, "Ana's points")).to_be_focused()
        press(key(page, MADE, 10))
        saved(page)
    expect(heading(page, "Ben wins!")).to_be_visible()
    expect(page.get_by_role("status").filter(has_text="Hand 2 saved")).to_be_visible()
