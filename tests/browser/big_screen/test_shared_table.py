import pytest
from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.decks import deal_next, move, open_digital, stacked
from tests.support.person import JSON, attribute
from tests.support.screens import TV, open_as, scrolls, total

RUN = "R1 B2 Y3 G4 R5 W Y7 G8 R9 B10"
LAY = "lay 0 R1 B2 Y3 G4 R5 W Y7 G8 R9 B10"

NOTE_FLIGHTS = """() => {
  window.flown = [];
  new MutationObserver((changes) => {
    for (const { addedNodes: [card] } of changes)
      if (card?.matches(".face")) flown.push(card.dataset.face ?? "back");
  }).observe(document.querySelector("#air"), { childList: true });
}"""


@pytest.fixture
def dealt(ana, other_tab, monkeypatch):
    """The first player, who holds a long run. The server plays on, and so tells its screens."""

    def deal(names, phases):
        deal_next(monkeypatch, stacked(RUN, *[""] * (len(names) - 1), draws="S"))
        open_digital(ana, {}, names, phases=phases)
        return other_tab(ana)

    return deal


def test_cards_travel_and_the_race_shows_between_hands(dealt, phone):
    ana = dealt(("Ana", "Ben"), ["run 9", "set 3"])
    tv = open_as(ana, phone(**TV), "tv")
    expect(tv.locator(".moving")).to_have_count(0)
    expect(total(tv, "Ana")).to_be_hidden()
    tv.evaluate(NOTE_FLIGHTS)
    move(ana, "draw", LAY, "discard S 1")
    expect(total(tv, "Ana")).to_be_visible()
    expect(tv.locator("#cloth")).to_be_hidden()
    assert tv.evaluate("flown.splice(0)") == ["back", *RUN.split(), "S"]
    tv.wait_for_function("() => !document.getAnimations().length")
    ana.post("next-hand", JSON, position=attribute(ana.get("table"), "data-position"))
    expect(tv.get_by_role("group", name="Ana")).to_contain_text("Phase 2")
    expect(total(tv, "Ana")).to_be_hidden()
    assert "back" in tv.evaluate("flown")


def test_six_long_names_and_a_whole_run_fit_and_the_podium_follows(dealt, phone):
    ana = dealt([f"Great-Grandmother Wilhelmina {number}" for number in range(6)], ["run 9"])
    move(ana, "draw", LAY)
    tv = open_as(ana, phone(**TV, locale="de", reduced_motion="reduce"), "tv")
    assert scrolls(tv) == [False, False]
    assert tv.locator(".meld .face:visible").count() == 10
    audit(tv)
    move(ana, "discard S 1")
    expect(tv.locator(".ceremony")).to_be_visible()
    expect(tv.locator("#cloth")).to_be_hidden()
