"""Cards travel, in order, and show nothing that a player could not see at a real table."""

import pytest
from playwright.sync_api import expect

from tests.support.decks import deal_next, look, move, stacked, start_digital
from tests.support.flights import held, landed, middle, record
from tests.support.person import attribute
from tests.support.phones import guest_of
from tests.support.pocket import on_both_hosts
from tests.support.screens import button, heading, open_as, reconnect

ANAS = "R3 B3 Y3 G8 R8 B8 R1 R2 R4 R5"
GOES_OUT = "R3 B3 Y3 G3 R3 R8 B8 Y8 G8 B8"


@pytest.fixture
def ben(ana, person, monkeypatch):
    """His moves reach Ana's page only when it next asks, and so arrive together."""
    deal_next(monkeypatch, stacked(ANAS, "G5 Y5 B5 Y9 B9 G9 R9 S B1 B2", draws="R10 Y11 Y12"))
    start_digital(ana, ("open", "Ben"))
    ben = guest_of(ana, person)
    ben.post("sit/1")
    return ben


def test_moves_that_arrive_together_travel_in_order(ana, ben, page):
    open_as(ana, record(page), "table")
    assert landed(page) == ["back"] * 20 + ["green 12"]
    move(ana, "take", "discard R1")
    move(ben, "take", "lay 0 G5 Y5 B5 / Y9 B9 G9", "hit R9 1 1", "discard S 0", "draw")
    move(ben, "discard B1")
    reconnect(page)
    expect(page.locator(".skip-note")).to_have_text("Ben skipped you.")
    laid = ["green 5", "yellow 5", "blue 5", "yellow 9", "blue 9", "green 9"]
    assert landed(page) == ["green 12", "red 1", "red 1", *laid, "red 9", "skip", "back", "blue 1"]
    expect(page.get_by_role("log")).to_contain_text("Ben hit red 9. Ben skipped Ana.")
    moved = set(page.evaluate("[...animated]")) - {"easing", "offset"}
    assert moved <= {"transform", "translate", "scale", "opacity"}
    page.reload()
    expect(page.locator(".scripted")).to_be_visible()
    assert landed(page) == []


def freeze(page):
    tools = page.context.new_cdp_session(page)
    tools.send("Animation.enable")
    tools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    return lambda: tools.send("Animation.setPlaybackRate", {"playbackRate": 1})


def test_a_tap_takes_no_discard_but_the_one_in_view(ana, ben, page):
    move(ana, "draw", "discard R1")
    move(ben, "draw")
    landed(open_as(ana, record(page), "table"))
    thaw, pile = freeze(page), button(page, "Discard pile")
    move(ben, "discard B1")
    reconnect(page)
    expect(pile).to_be_enabled()
    expect(page.locator("#earlier-top .red")).to_be_visible()
    page.mouse.click(*middle(pile))
    assert page.locator("#air .secret, .lifted").count() == 0
    assert len(held(page)) == 10
    thaw()
    pile.click()
    expect(page.locator("#card-B1-1")).to_be_visible()


def test_with_reduced_motion_nothing_flies(ana, ben, phone):
    page = open_as(ana, record(phone(reduced_motion="reduce")), "table")
    move(ana, "draw", "discard R1")
    move(ben, "take", "discard B1")
    reconnect(page)
    expect(page.locator("#seat-1").get_by_role("img", name="red 1")).to_be_visible()
    assert (landed(page), page.evaluate("animated.size")) == ([], 0)


@pytest.mark.parametrize("fate", ["lost", "refused"])
def test_a_move_starts_before_the_answer_and_goes_back_without_one(ana, ben, page, fate):
    move(ana, "draw")
    open_as(ana, record(page), "table")
    before, asked = held(page), []
    landed(page)
    page.route("**/move", lambda route: asked.append(route))
    button(page, "red 1").tap()
    with page.expect_request("**/move"):
        button(page, "Discard red 1").tap()
    expect(page.locator("#air .red")).to_be_visible()
    expect(page.locator("#card-R1-1 .face")).to_have_css("opacity", "0")
    if fate == "lost":
        asked[0].abort()
    else:
        asked[0].continue_(post_data="move=discard+R1&position=1.0")
    expect(page.locator("#failure")).to_be_visible()
    assert (landed(page), held(page)) == (["red 1", "red 1"], before)
    page.unroute("**/move")
    button(page, "Discard red 1").click()
    expect(page.locator("#hand button")).to_have_count(10)


def test_a_cover_takes_a_drawn_card_out_of_the_air(ana, page, monkeypatch, other_tab):
    deal_next(monkeypatch, stacked(ANAS, "", draws="R10"))
    start_digital(ana, ("phone", "Ben"))
    open_as(ana, record(page), "table")
    assert set(landed(page)) == {"back", "green 12"}
    look(ana, 0)
    reconnect(page)
    expect(page.locator("#hand")).to_be_visible()
    freeze(page)
    button(page, "Draw pile").click()
    expect(page.locator("#air .red")).to_have_count(1)
    other_tab(ana).post("hide")
    expect(button(page, "Show Ana's cards")).to_be_visible()
    assert page.locator(".face:not(.back, .green)").count() == 0


@on_both_hosts
def test_going_out_is_seen_and_heard_and_then_counted(ana, page, monkeypatch):
    deal_next(monkeypatch, stacked(GOES_OUT, "B1 B2 B4 B5 B6 B7 B9 B10 W S", draws="B12"))
    start_digital(ana, ("easy", "Ben"))
    move(ana, "draw", "lay 0 R3 B3 Y3 G3 R3 / R8 B8 Y8 G8 B8")
    open_as(ana, record(page), "table")
    page.evaluate(
        """() => {
          window.totals = new Set();
          new MutationObserver(([{ target }]) => totals.add(target.dataset.now))
            .observe(document.body, { subtree: true, attributeFilter: ["data-now"] });
        }"""
    )
    button(page, "blue 12").click()
    button(page, "Discard blue 12").click()
    expect(heading(page, "Ana went out")).to_be_visible()
    page.wait_for_function("() => totals.has('+70') && heard > 0")
    expect(page.locator("[data-now], .confetti")).to_have_count(0)
    expect(page.locator(".left-over li").last).to_contain_text("+85 Total 85")

    button(page, "Mute").click()
    page.reload()
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")
    button(page, "Next hand").click()
    expect(heading(page, "Hand 2")).to_be_visible()
    assert (landed(page)[:20], page.evaluate("heard")) == (["back"] * 20, 0)


def test_a_card_selected_while_waiting_is_not_selected_in_the_next_hand(
    ana, person, page, monkeypatch
):
    deal_next(
        monkeypatch,
        stacked(ANAS, "G3 G3 Y3 B3 R3 Y9 Y9 G9 G9 R9", draws="R10 B12"),
        stacked("", ANAS),
    )
    start_digital(ana, ("open", "Ben"))
    ben = guest_of(ana, person)
    ben.post("sit/1")
    move(ana, "draw", "discard R10")
    open_as(ana, page, "table").locator("#card-R1-1").tap()
    move(ben, "draw", "lay 0 G3 G3 Y3 B3 R3 / Y9 Y9 G9 G9 R9", "discard B12")
    ben.post("next-hand", position=attribute(ben.get("table"), "data-position"), now=1)
    reconnect(page)
    expect(heading(page, "Hand 2")).to_be_visible()
    expect(page.locator("#card-R1-1")).to_have_attribute("aria-pressed", "false")
