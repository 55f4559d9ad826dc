"""Set-up and Rules say what will happen."""

import pytest
from playwright.sync_api import expect

from tests.support.pocket import on_both_hosts
from tests.support.screens import button, heading, link, open_as, start_game

EVERY_HAND, WHEN_MADE = "Everyone moves on after each hand", "Move on when you make your phase"


@pytest.mark.parametrize("door", ["Keep score", "Play"])
@on_both_hosts
def test_a_restored_set_up_shows_what_it_will_start(page, door):
    page.goto("/")
    link(page, door).click()
    expect(page.locator("#agreed")).to_be_hidden()
    page.get_by_text("More options").click()
    page.get_by_label(EVERY_HAND).check()
    page.get_by_label("A Wild costs").select_option("20")
    link(page, "Home").click()
    link(page, door).click()
    expect(page.get_by_label("Ten hands")).to_be_checked()
    expect(page.locator("#agreed")).to_have_text("Ten hands · A Wild costs 20 points")
    expect(page.locator("#agreed")).to_be_in_viewport()
    page.get_by_label("Classic").check()
    expect(page.get_by_label(WHEN_MADE)).to_be_checked()


@pytest.mark.parametrize(
    ("address", "label", "option", "words"),
    [
        ("/new", "First dealer", "Player 2", "Master · First dealer: Player 2"),
        ("/play", "Turn timer", "1 minute", "Master · Turn timer: 1 minute"),
    ],
)
@on_both_hosts
def test_choices_that_are_folded_away_stay_beside_start_game(page, address, label, option, words):
    page.goto(address)
    page.get_by_text("More options").click()
    page.get_by_label("Master").check()
    page.get_by_label(label).select_option(label=option)
    page.get_by_text("More options").click()
    expect(page.locator("#agreed")).to_have_text(words)
    page.reload()
    expect(page.locator("#agreed")).to_have_text(words)


@pytest.mark.parametrize(
    ("choices", "rules"),
    [
        (["Ten hands", "Even phases"], "Even phases"),
        ([EVERY_HAND, "Even phases"], "Even phases · one hand each"),
        (["Ten hands", "Make the phases in any order"], "Classic · any order"),
        (["Make the phases in any order", "Ten hands"], "Ten hands"),
    ],
)
@on_both_hosts
def test_the_later_of_two_choices_that_clash_wins(page, choices, rules):
    start_game(page, ("Ana", "Ben"), *choices)
    expect(page.locator("#live > .top > p")).to_have_text(rules)


@on_both_hosts
def test_the_rules_of_ten_hands_move_everyone_on_until_classic_is_chosen(ana, page):
    ana.start(variant="ten_hands")
    open_as(ana, page, "rules")
    expect(page.get_by_label(EVERY_HAND)).to_be_checked()
    page.get_by_label("Classic").check()
    button(page, "Save rules").click()
    expect(heading(page, "Hand 1")).to_be_visible()
    expect(page.locator("#live > .top > p")).to_have_text("Classic")


@pytest.mark.parametrize("address", ["/new", "/play"])
@on_both_hosts
def test_set_up_starts_one_game_a_visit_even_from_the_back_cache(page, address):
    """Playwright turns that cache off, so the page stays open and is told that it has returned."""
    start = """async () => {
      const body = new FormData(document.forms.setup);
      return (await fetch("", { method: "POST", body })).url;
    }"""
    page.goto(address)
    for field, name in zip(page.get_by_role("textbox").all(), ("Ana", "Ben"), strict=False):
        field.fill(name)
    first = page.evaluate(start)
    assert "/g/" in first
    assert page.evaluate(start) == first
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    assert page.evaluate(start) not in (first, page.url)


@on_both_hosts
def test_a_box_and_a_head_start_show_last_a_reload_and_are_undone_in_a_tap(page):
    agreed = page.locator("#agreed")
    page.goto("/new")
    page.get_by_label("Player 2", exact=True).fill("Mia")
    page.get_by_text("More options").click()
    page.get_by_label("Move on without the phase").select_option("2")
    page.get_by_role("button", name="Masters (American)").click()
    expect(page.get_by_label("Move on without the phase")).to_be_hidden()
    expect(agreed).to_have_text("Classic · Make the phases in any order · The American Masters box")
    page.get_by_role("button", name="German classic").click()
    page.get_by_label("Rulings in your own words").fill("No peeking")
    page.get_by_text("Head start").click()
    page.get_by_role("group", name="Mia").get_by_label("First phase").fill("3")
    page.reload()
    expect(agreed).to_have_text(
        "Classic · The German box · A Wild costs 20 points · Move on after 2 misses · No peeking"
        " · Mia starts on phase 3"
    )
    button(page, "Printed rules").click()
    expect(agreed).to_have_text("Classic · Mia starts on phase 3")
    expect(button(page, "Printed rules")).to_be_hidden()


@on_both_hosts
def test_a_saved_set_is_one_tap_and_a_link_beats_a_draft(page):
    agreed = page.locator("#agreed")
    page.goto("/new?phases=run+7;3&skip=20")
    page.get_by_text("More options").click()
    page.get_by_label("Name for these rules").fill("Ours")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Ours is saved in your book.")).to_be_visible()
    page.goto("/new?phases=2;5")
    expect(agreed).to_have_text("Phases 2, 5")
    page.goto("/new?phases=2;5&name=Ours")
    expect(agreed).to_have_text("Ours · Phases 2, 5")
    expect(button(page, "Ours")).to_have_attribute("aria-pressed", "false")
    page.goto("/new?wild=30")
    expect(agreed).to_have_text("Classic · A Wild costs 30 points")
    button(page, "Ours").click()
    expect(agreed).to_have_text("Ours · A Skip costs 20 points")
    expect(button(page, "Ours")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Even phases").check()
    expect(agreed).to_have_text("Even phases · A Skip costs 20 points")
    button(page, "Ours").click()
    for number, name in enumerate(("Ana", "Ben"), 1):
        page.get_by_label(f"Player {number}", exact=True).fill(name)
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#live > .top > p")).to_have_text("Ours · Skip 20: A Skip costs 20 points")
