"""A finger, a mouse, taps and the keyboard all arrange a hand and play from it."""

import pytest
from playwright.sync_api import expect

from tests.support.decks import deal_next, look, move, stacked, start_digital
from tests.support.flights import drag, held, middle
from tests.support.pocket import on_both_hosts
from tests.support.screens import button, open_as, scrolls

LAY = "lay 0 R3 B3 Y3 / G8 R8 B8"


@pytest.fixture(autouse=True)
def deck(monkeypatch):
    anas = "R3 B3 Y3 G8 R8 B8 R1 G3 R5 R5"
    deal_next(monkeypatch, stacked(anas, "B1 B2 B4 B5 B6 B7 B9 B10 B11 B12", draws="R10 Y1 Y2"))


@pytest.fixture
def page(phone):
    return phone(reduced_motion="reduce")


def card(page, name, copy=1):
    return page.locator(f"#card-{name}-{copy}")


@on_both_hosts
@pytest.mark.parametrize("by", ["touch", "mouse"])
def test_dragging_draws_arranges_hits_and_discards(ana, page, by):
    start_digital(ana, ("easy", "Ben"))
    open_as(ana, page, "table")
    drag(button(page, "Draw pile"), page.locator("#hand"), by)
    # A tap, because a browser may swallow the one that follows a quick drag.
    button(page, "Lay down").tap()
    expect(page.locator("#hand button")).to_have_count(5)
    drag(card(page, "R5"), card(page, "R1"), by)
    assert held(page) == ["R5", "R1", "G3", "R5", "R10"]
    expect(page.locator("#hand [aria-pressed=true]")).to_have_count(0)

    threes = page.get_by_role("button", name="Ana's set of 3: red 3")
    drag(card(page, "R1"), threes, by, lambda: expect(threes).to_be_disabled())
    drag(card(page, "G3"), threes, by, lambda: expect(threes).to_be_enabled())
    expect(threes).to_contain_text("green 3")
    # Of twins, the one that was dragged goes, and the other stays where it was.
    drag(card(page, "R5"), button(page, "Discard pile"), by)
    expect(page.locator("#hand button")).to_have_count(3)
    assert held(page) == ["R1", "R5", "R10"]


@on_both_hosts
def test_an_arrangement_outlasts_updates_and_reloads_until_a_sort(ana, page):
    start_digital(ana, ("easy", "Ben"))
    open_as(ana, page, "table")
    card(page, "R1").tap()
    for _ in range(2):
        button(page, "Move right").tap()
    card(page, "B8").press("Shift+ArrowLeft")
    expect(card(page, "B8")).to_be_focused()
    expect(page.locator("#arranged")).to_have_text("blue 8 is now card 8 of 10.")
    arranged = ["R3", "B3", "R1", "Y3", "G3", "R5", "R5", "B8", "R8", "G8"]
    assert held(page) == arranged
    button(page, "Draw pile").tap()
    expect(card(page, "R10")).to_be_visible()
    page.reload()
    assert held(page) == [*arranged, "R10"]
    button(page, "Sort").tap()
    page.reload()
    assert held(page)[:3] == ["R1", "R3", "B3"]


def test_a_card_dragged_across_the_hand_to_the_table_arranges_nothing(ana, page):
    start_digital(ana, ("easy", "Ben"))
    move(ana, "draw")
    open_as(ana, page, "table")
    before = held(page)
    card(page, "R1").hover()
    page.mouse.down()
    page.mouse.move(*middle(card(page, "G8")), steps=4)
    assert held(page) != before
    page.mouse.move(*middle(button(page, "Draw pile")), steps=4)
    assert held(page) == before
    page.mouse.move(*middle(button(page, "Discard pile")))
    page.mouse.up()
    expect(page.locator("#hand button")).to_have_count(10)
    button(page, "Draw pile").click()
    expect(page.locator("#hand button")).to_have_count(11)
    numbers = [int(name[1:]) for name in held(page)]
    assert numbers == sorted(numbers)


def test_an_arrangement_is_one_seats_alone(ana, page):
    start_digital(ana, ("phone", "Ben"))
    move(ana, "draw")
    look(ana, 0)
    open_as(ana, page, "table")
    drag(card(page, "G8"), card(page, "R1"))
    assert "G8" not in page.evaluate("JSON.stringify(localStorage)")
    for thrown, player, first in (("R10", 1, "B1"), ("Y1", 0, "G8")):
        move(ana, f"discard {thrown}")
        look(ana, player)
        move(ana, "draw")
        page.reload()
        assert held(page)[0] == first


def test_the_keyboard_is_led_through_a_turn(ana, page):
    def tab_through(*names, key="Tab"):
        for name in names:
            page.keyboard.press(key)
            expect(page.locator(":focus")).to_have_accessible_name(name)

    start_digital(ana, ("easy", "Ben"))
    open_as(ana, page, "table")
    button(page, "Hide cards").focus()
    tab_through("Mute", "Menu", "Draw pile")
    tab_through("Lay down", "red 10", key="Enter")
    tab_through("red 5", "red 5", "green 3", "red 1", key="Shift+Tab")
    tab_through("green 3", key="ArrowRight")
    page.keyboard.press("Enter")
    tab_through("Ana's set of 3: red 3, blue 3, yellow 3", "Discard pile", key="Shift+Tab")
    card(page, "G3").focus()
    tab_through("Move left", "Move right", "Hint", "Undo", "Discard green 3")


def test_a_hand_is_one_fan_or_with_large_text_two_rows(ana, page):
    start_digital(ana, ("easy", "Ben"))
    move(ana, "draw")
    open_as(ana, page, "table")
    boxes = "all => all.map((card) => [card.offsetTop, card.offsetWidth, card.offsetHeight])"
    for text, rows, least in (("100%", 1, (30, 90)), ("200%", 2, (44, 44))):
        page.evaluate("size => { document.documentElement.style.fontSize = size }", text)
        tops, widths, heights = zip(*page.locator("#hand button").evaluate_all(boxes), strict=True)
        assert (len(set(tops)), scrolls(page)[0]) == (rows, False)
        assert min(widths) >= least[0]
        assert min(heights) >= least[1]


def test_eleven_cards_and_whole_words_fit_every_phone(ana, phone):
    start_digital(ana, ("easy", "Ben"))
    move(ana, "draw")
    page = open_as(ana, phone(locale="es", reduced_motion="reduce"), "table")
    edges = """all => all.map((face) => face.getBoundingClientRect())
      .flatMap(({ left, right }) => [left, innerWidth - right])"""
    lines_of_first_word = """({ firstChild: text }) => {
      const word = new Range();
      word.setStart(text, 0);
      word.setEnd(text, text.data.indexOf(" "));
      return word.getClientRects().length;
    }"""
    for width in (320, 344, 352, 360, 375, 384, 390, 412, 820):
        page.set_viewport_size({"width": width, "height": 664})
        assert min(page.locator("#hand .face").evaluate_all(edges)) >= 0, width
        assert min(each.bounding_box()["width"] for each in page.locator(".held").all()) >= 29.9
        assert page.locator("#act").evaluate(lines_of_first_word) == 1, width
