import re

from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.pocket import on_both_hosts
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
    start_game,
    total,
)

ASKING = re.compile(r"/lists/edit\?")


def add_phase(page, *groups):
    """Each group is the name of a kind, and the name of the key with its size."""
    button(page, "Add a phase").click()
    for kind, size in groups:
        page.get_by_label(kind, exact=True).check()
        button(page, size).click()


def drafted(page):
    return page.locator("#rows .groups")


def test_a_list_is_tapped_in_saved_shared_and_played_to_its_winner(phone):
    page, friend = phone(), phone()
    page.goto("/phases")
    link(page, "Other lists").click()
    link(page, "Make a list").click()
    page.get_by_label("Name (optional)").fill("Sunday")
    add_phase(page, ("Run", "run of 9"), ("Set", "set of 2"))
    expect(page.get_by_text("A phase has at most 10 cards, and this one has 11.")).to_be_visible()
    audit(page)
    button(page, "Done").click()
    add_phase(page, ("Color run", "color run of 3"), ("Set", "set of 3"))
    button(page, "Move up").click()
    button(page, "Done").click()
    button(page, "Save list").click()
    expect(page.get_by_text("Saved in your book")).to_be_visible()
    audit(page)

    friend.goto(link(page, "Link to this list").get_attribute("href"))
    expect(heading(friend, "Sunday")).to_be_visible()
    start_game(friend, address=link(friend, "Keep score").get_attribute("href"))
    expect(row(friend, "Ana")).to_contain_text("Color run of 3 + set of 3")
    score_hand(friend, "Ana", 85)
    expect(row(friend, "Ana")).to_contain_text("Run of 9")
    score_hand(friend, "Ben", 25)
    expect(heading(friend, "Game over")).to_be_visible()
    expect(row(friend, "Ana")).to_contain_text("Completed every phase")
    expect(total(friend, "Ana")).to_have_text("25")


@on_both_hosts
def test_a_game_in_any_order_is_played_to_its_winner(page):
    start_game(page, ("Ana", "Ben"), "any order", address="/new?phases=set+4;run+5")
    button(page, "Ana went out").click()
    button(page, "Phase 2 Run of 5").click()
    key(page, MADE, 15).click()
    button(page, "Phase 1 Set of 4").click()
    saved(page)
    expect(row(page, "Ana")).to_contain_text("Needs 1")
    link(page, "Phases").click()
    expect(page.locator(".players")).to_have_text(["Still needed by: Ana", "Still needed by: Ben"])
    page.go_back()
    page.wait_for_load_state()
    button(page, "Ben went out").click()
    key(page, MISSED, 60).click()
    expect(heading(page, "Game over")).to_be_visible()
    expect(row(page, "Ben")).to_contain_text("Completed every phase")
    expect(row(page, "Ben")).to_contain_text("1st")


def test_edits_show_before_the_server_answers_and_it_then_agrees(page):
    page.goto("/lists/edit?phases=set+2;set+3;set+4")
    page.route(ASKING, lambda route: route.abort())
    drafted(page).first.click()
    button(page, "Remove").click()
    drafted(page).last.click()
    for name in ("Move up", "Remove the last group", "set of 5"):
        button(page, name).click()
    expect(drafted(page)).to_have_text(["set of 5", "set of 3"])
    page.unroute(ASKING)
    button(page, "Try again").click()
    expect(page).to_have_url(re.compile(r"phases=set\+5;set\+3&at=0&visit=\w+$"))


@on_both_hosts
def test_starting_from_another_list_and_deleting_one_can_be_undone(page):
    page.goto("/lists/edit")
    button(page, "Even phases").click()
    expect(drafted(page)).to_have_count(5)
    button(page, "Surprise list").click()
    expect(drafted(page)).to_have_count(10)
    button(page, "Undo").click()
    button(page, "Save list").click()
    expect(page).to_have_url(re.compile("name=List.1&phases=2;4;6;8;10$"))
    link(page, "All lists").click()
    button(page, "Delete List 1").click()
    expect(page.get_by_text("List 1 was deleted.")).to_be_visible()
    button(page, "Undo").click()
    expect(button(page, "Delete List 1")).to_be_visible()
    audit(page)


def test_the_editor_works_without_scripts(phone):
    page = phone(java_script_enabled=False)
    page.goto("/lists/edit")
    add_phase(page, ("One color", "5 of one color"), ("Run", "run of 3"))
    page.get_by_label("Name (optional)").fill("Plain")
    page.keyboard.press("Enter")
    expect(heading(page, "Plain")).to_be_visible()
    expect(heading(page, "5 of one color + run of 3")).to_be_visible()


@on_both_hosts
def test_a_pasted_list_is_fixed_and_saved_once_whatever_the_page_goes_through(page):
    page.goto("/lists/edit")
    page.get_by_text("Type or paste a list").click()
    page.locator("#typed").fill("1. Zwei Drillinge\n2. rum of 7\n3. a pair")
    button(page, "Add these phases").click()
    expect(page.get_by_text("“rum of 7” is not a group")).to_be_visible()
    audit(page)
    page.get_by_role("textbox", name="Phase 2").fill("run of 7")
    button(page, "Read again").click()
    expect(drafted(page)).to_have_text(["set of 3set of 3", "run of 7", "set of 2"])
    name = page.locator("#name")
    name.fill("Sunday")
    page.reload()
    expect(name).to_have_value("Sunday")
    button(page, "Save list").click()
    expect(heading(page, "Sunday")).to_be_visible()
    page.go_back()
    expect(name).to_have_value("Sunday")
    button(page, "Save list").click()
    expect(heading(page, "Sunday")).to_be_visible()
    link(page, "All lists").click()
    expect(page.get_by_role("button", name="Delete")).to_have_count(1)


def test_a_change_of_language_keeps_what_was_tapped_and_typed(page):
    page.goto("/lists/edit")
    button(page, "Even phases").click()
    expect(drafted(page)).to_have_count(5)
    page.locator("#name").fill("Sunday")
    link(page, "Deutsch").click()
    expect(drafted(page).nth(1)).to_have_text("7er-Folge")
    expect(page.locator("#name")).to_have_value("Sunday")

    page.goto("/check")
    page.locator("#phase").select_option("4")
    page.locator("[value='add:R7']").click()
    expect(page).to_have_url(re.compile("R7"))
    link(page, "English").click()
    expect(button(page, "Remove red 7")).to_be_visible()
    expect(page.locator("#phase")).to_have_value("4")

    page.goto("/lists")
    page.locator("#seed").fill("42")
    link(page, "Español").click()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(page.locator("#seed")).to_have_value("42")
