import html
import re
from urllib.parse import quote

import pytest

from scorekeeper.web.reference import phase_facts
from tests.support.checkout import ROOT
from tests.support.person import JSON, text_of
from tests.support.phones import guest_of

TANGLE = "color run 2 + even-odd 2 + set 2 + run 2 + color even-odd 2"


def players_by_phase(response):
    items = re.findall(r'(?s)<li id="phase-.*?</summary>', response.text)
    names = {
        int(re.search(r"</span>(\d+)</span>", item)[1]): re.findall(r"<bdi.*?>(.*?)</bdi>", item)
        for item in items
    }
    return {number: players for number, players in names.items() if players}


def test_the_reference_gives_each_classic_phase_its_exact_odds(ana):
    shares = re.findall(
        r"([\d.]+)% of deals already hold it: about 1 in (\d+)", ana.read("/phases")
    )
    assert shares == [
        *(("18.3", "5"), ("29.8", "3"), ("5.34", "19"), ("15.6", "6"), ("6.49", "15")),
        *(("1.99", "50"), ("0.332", "301"), ("2.77", "36"), ("3.11", "32"), ("0.352", "284")),
    ]


def test_each_phase_has_a_near_miss_and_its_reason(ana):
    page = ana.read("/phases")
    assert page.count("This does not count") == 10
    assert "The run needs the number 11 where green 12 is." in page


def test_the_one_page_holds_the_values_the_turn_and_our_rulings(ana):
    page = ana.read("/phases")
    assert "1–9 5 points 11 10–12 10 points Skip 15 points W Wild 25 points" in page
    assert "Draw Take the top card of either pile" in page
    assert "Can I go out on a Skip? Yes. Our ruling Nobody is skipped" in page


def test_the_reference_holds_nothing_of_the_device_that_keeps_it(ana):
    response = ana.get("/phases")
    assert "set-cookie" not in response.headers
    assert "csrf" not in response.text


@pytest.mark.parametrize(
    ("phase", "words"),
    [
        ("color run 4 + set 3", "% of deals already hold it (an estimate)."),
        ("color run 10", "Under 0.1% of deals already hold it (an estimate)."),
        ("even-odd 2", "Almost every deal already holds it (an estimate)."),
        ("color 2", "Almost every deal already holds it."),
        ("run 3", "% of deals already hold it."),
    ],
)
def test_odds_claim_no_more_than_is_known(ana, phase, words):
    assert words in ana.read(f"/phases/one?phase={quote(phase)}")


def test_a_list_of_thirty_hard_phases_works_out_no_odds_until_asked(ana, monkeypatch):
    monkeypatch.setattr(phase_facts, "deal_odds", None)
    monkeypatch.setattr(phase_facts, "near_miss", None)
    phases = ";".join([TANGLE] * 30)
    assert ana.read(f"/list?phases={quote(phases)}").count("Near miss and odds") == 30
    ana.start(variant=f"own:{phases}")
    assert ana.read("phases").count("Near miss and odds") == 30


def test_a_games_page_says_who_is_on_each_phase_under_its_printed_number(ana):
    ana.start("Ana", "Ben", "Cy", variant="even")
    ana.score("m0 m15 x85", "m0 x60 x85")
    assert players_by_phase(ana.get("phases")) == {2: ["Cy"], 4: ["Ben"], 6: ["Ana"]}


def test_in_any_order_it_says_who_still_needs_each(ana):
    ana.start(variant="first", count=3, advance="any_order")
    ana.score("m0@2 m15@0")
    response = ana.get("phases")
    assert players_by_phase(response) == {1: ["Ana"], 2: ["Ana", "Ben"], 3: ["Ben"]}
    assert "Still needed by: Ana" in text_of(response)


def test_only_the_tied_replay_the_last_phase(ana):
    ana.start("Ana", "Ben", "Cy", variant="first", count=2)
    ana.score("m0 m15 x85", "m15 m0 x85")
    assert players_by_phase(ana.get("phases"))[2] == ["Ana", "Ben"]


def test_a_games_page_and_its_card_follow_the_house_rules(ana):
    ana.start(variant="odd", wild_points=20, must_discard="y")
    response = ana.get("phases")
    assert "Wild 20 points" in text_of(response)
    assert "Rules in force A Wild costs 20 points You must discard to go out" in text_of(response)
    card = ana.read(html.unescape(re.search(r'href="(/phases/card[^"]*)"', response.text)[1]))
    assert "Odd phases 1 2 sets of 3 3 Set of 4 + run of 4 5 Run of 8" in card
    assert "Wild 20 points" in card


def test_a_watcher_can_look_things_up(ana, person):
    ana.start()
    watcher = guest_of(ana, person, "watch")
    assert "On this phase: Ana Ben" in watcher.read("phases")
    assert "5 cards missing" in watcher.read("check?cards=R7")


def test_a_live_update_leaves_out_the_answers(ana):
    ana.start()
    assert "Who wins?" in ana.read("phases")
    assert "Who wins?" not in ana.get("phases", headers=JSON).json()


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("/phases/one", "A phase has 1 to 5 groups."),
        ("/phases/one?phase=run+13", "A phase has at most 10 cards, and this one has 13."),
        ("/phases/card?wild=7", "A Wild or a Skip costs 5 to 50 points, in steps of 5."),
        ("/list?phases=", "A game has 1 to 30 phases."),
        ("/list?phases=11", "The classic phases are 1 to 10, not 11."),
        ("/check?phases=<b>", "“<b>” is not a group"),
    ],
)
def test_a_broken_link_is_refused_with_the_reason(ana, address, reason):
    response = ana.get(address)
    assert response.status_code == 422
    assert reason in text_of(response)


def test_every_example_address_in_the_manual_opens(ana):
    manual = (ROOT / "docs" / "lists.md").read_text(encoding="utf-8")
    addresses = re.findall(r"(?m)^/\S+", manual)
    assert [ana.get(address).status_code for address in addresses] == [200] * 5
