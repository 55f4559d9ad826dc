"""The board and a hand's plain form under house rules."""

import json
import re
from dataclasses import replace
from functools import partial

import pytest

from scorekeeper.games.core.events import Edit
from scorekeeper.games.core.game import Phone, Role, load
from scorekeeper.games.scoring import editing
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.sheet import Adjustment, edits, new_sheet
from scorekeeper.rules.variants import Advance, Box, Variant
from tests.support.past_games import give
from tests.support.person import JSON, Person, attribute, hand_fields, text_of
from tests.support.sheets import sheet_of


def entries(person, hand):
    return json.loads(attribute(person.get(), "data-sheet"))["hands"][hand - 1]


@pytest.mark.parametrize("page", ["", "tv"])
def test_a_total_below_zero_has_a_true_minus_sign(app, ana, page):
    give(app, ana, sheet_of("m0 x85", out_bonus=10))
    assert "−10 1st" in ana.read(page)


@pytest.mark.parametrize("page", ["", "tv"])
def test_misses_are_counted_until_the_player_is_moved_on(app, ana, page):
    give(app, ana, sheet_of("m0 x85", "m0 x85", move_on_after=3))
    assert "2 sets of 3 miss 2 of 3" in ana.read(page)
    ana.score("m0 x85")
    assert "Set of 3 + run of 4 moved on" in ana.read(page)
    ana.score("m0 s")
    assert "moved on" not in ana.read(page)


def test_a_move_that_the_table_agreed_is_not_put_down_to_misses(app, ana):
    give(app, ana, edits.adjust(sheet_of("m0 x85", move_on_after=1), 2, 1, Adjustment(step=0)))
    assert "moved on" not in ana.rows()[1]


@pytest.mark.parametrize("page", ["", "tv"])
def test_the_rules_in_force_lead_to_the_phases_tab(app, ana, page):
    give(app, ana, sheet_of(players=2))
    assert 'class="in-force"' not in ana.get(page).text
    give(app, ana, sheet_of(players=2, name="<Sunday>", decks=2, rulings=("No <b>peeking",)))
    assert f'class="in-force" href="{ana.game}phases#in-brief"' in ana.get(page).text
    assert "<Sunday> · Two decks · No <b>peeking" in ana.read(page)
    assert "No <b>peeking : Two decks" in ana.read()


def test_a_board_without_points_never_speaks_of_them(app, ana):
    give(app, ana, sheet_of(players=3, phases=2, count_points=False))
    said = [ana.read()]
    for hand, codes in ((1, {0: "m0"}), (1, {1: "m0", 2: "x0"}), (2, {0: "m0", 1: "m0", 2: "x0"})):
        assert ana.tap(hand, codes, sure=False).status_code == 200
        said += [ana.read(), ana.read("tv")]
    assert "Hand 1 saved." in said[3]
    assert "If more than one finishes, they play a tie-break." in said[3]
    assert "Ana and Ben are level" in said[5]
    said.append(ana.tap(2, {0: "x0"}).json()["error"])
    for words in said:
        words = re.sub("No points are counted|· no points", "", words).lower()
        assert not [each for each in ("point", "total", "went out", " 0 ") if each in words], words


def test_the_plain_form_takes_ticks(app, ana):
    give(app, ana, sheet_of(players=3, count_points=False))
    assert "points" not in ana.read("hand/1?out=0")
    refused = ana.post("hand/1", **hand_fields({"made": "y", "sat_out": "y"}, {}, {}))
    assert "Choose one" in text_of(refused)
    ana.post("hand/1", **hand_fields({"made": "y"}, {}, {"sat_out": "y"}))
    assert "Hand 2 saved." in text_of(ana.post("hand/2", **hand_fields({}, {}, {})))
    assert [entries(ana, 1), entries(ana, 2)] == ["m0,x0,s", "x0,x0,x0"]


def test_in_any_order_naming_a_phase_is_the_tick(app, ana):
    give(app, ana, sheet_of(players=2, advance="any_order", count_points=False))
    ana.post("hand/1", **hand_fields({"step": 0}, {"step": ""}))
    assert entries(ana, 1) == "m0@0,x0"


def test_a_form_of_ticks_keeps_the_points_from_before_the_rules_changed(app, ana):
    give(app, ana, sheet_of("m15 x85", count_points=False))
    ana.post(
        "hand/1", **hand_fields({"made": "y", "expected": "m15"}, {"made": "y", "expected": "x85"})
    )
    assert entries(ana, 1) == "m15,m0"


def test_a_forgotten_hand_tells_a_miss_from_not_having_played(app, ana):
    sheet = edits.join(sheet_of("m0 x0", count_points=False), "Cy", 0, 0)
    for third, expected in (({}, "m0,x0,-"), ({"missed": "y"}, "m0,x0,x0")):
        give(app, ana, sheet)
        ana.post("hand/2", insert=1, **hand_fields({"made": "y"}, {}, third))
        assert entries(ana, 2) == expected


def test_the_master_box_questions_no_score(app, ana):
    give(app, ana, sheet_of(players=2, box=Box.MASTER))
    assert ana.tap(1, {0: "m0", 1: "x260"}, sure=False).status_code == 200


@pytest.mark.parametrize(
    ("rules", "chip"),
    [
        ({}, "Classic"),
        ({"out_bonus": 10}, "Classic · out −10"),
        ({"box": Box.GERMAN, "wild_points": 20}, "German classic"),
        ({"box": Box.GERMAN, "wild_points": 50}, "German classic · Wild 50"),
        ({"decks": 2, "move_on_after": 3, "out_bonus": 5}, "Classic · 3\xa0house rules"),
    ],
)
def test_the_chip_says_each_rule_once_or_counts_them(app, ana, rules, chip):
    give(app, ana, new_sheet(["Ana", "Ben"], Variant(**rules)))
    assert f'<span class="pill">{chip}</span>' in ana.get().text


def test_nobody_leads_until_somebody_is_behind(ana):
    ana.start("Ana", "Ben", "Cy")
    assert ' leads"' not in ana.get().text
    ana.score("x60 m0 m5")
    assert re.findall(r'id="player-(\d)" class="[^"]* leads', ana.get().text) == ["1"]


def ruled(app, person, **rules):
    """As More → Rules does it."""
    with app.app_context():
        game = load(person.game.split("/")[2])
        variant, phone = replace(game.sheet.variant, **rules), Phone(1, Role.HOST, None)
        change = partial(edits.change_variant, variant=variant)
        editing.edit(game, phone, f"rules {game.seq}", game.seq, Edit.VARIANT, change)


@pytest.mark.parametrize(
    ("scored", "ticked"),
    [
        ({0: "x60"}, {1: "m0", 2: "x0"}),
        ({0: "x60"}, {1: "m0", 2: "m0"}),
        ({0: "x60"}, {1: "m0"}),
        ({0: "x60", 1: "m5"}, {2: "m0"}),
    ],
)
def test_no_tick_ever_counts_as_no_points(app, ana, scored, ticked):
    give(app, ana, sheet_of("m0 x50 x55"))
    ana.tap(2, scored)
    ruled(app, ana, count_points=False)
    switched = attribute(ana.get(), "data-seq")
    assert ana.tap(2, ticked).is_success
    with pytest.raises(RuleError, match="Hand 2 has an entry without points"):
        ruled(app, ana, count_points=True)
    assert "Hand 2 has an entry without points" in ana.post("undo", JSON, event=switched).text
    assert ana.tap(2, dict.fromkeys(ticked, ""), ticked).is_success
    ruled(app, ana, count_points=True)


def test_points_come_back_for_someone_who_went_out_while_they_were_counted(app, ana):
    give(app, ana, sheet_of(players=3))
    ana.tap(1, {0: "m0"})
    ruled(app, ana, count_points=False)
    ana.tap(1, {1: "s"})
    ruled(app, ana, count_points=True)
    assert entries(ana, 1) == "m0,s,"


ANY_ORDER = {"advance": Advance.ANY_ORDER}


@pytest.mark.parametrize(
    ("was", "now", "code", "saved"),
    [
        ({"count_points": False}, {"count_points": True}, "m0", False),
        ({"count_points": False}, {"count_points": True}, "x0", False),
        ({"count_points": False}, {"count_points": True}, "s", True),
        ({}, {"count_points": False}, "x60", True),
        ({}, {"phases": (2, 4)}, "m5", True),
        ({}, ANY_ORDER, "m5", False),
        ({}, ANY_ORDER, "x60", True),
        (ANY_ORDER, {"advance": Advance.WHEN_MADE}, "m5@1", False),
        (ANY_ORDER, {"phases": (2, 4)}, "m5@1", False),
        (ANY_ORDER, {"wild_points": 20}, "m5@1", True),
    ],
)
def test_a_waiting_entry_is_saved_only_with_its_own_meaning(app, ana, was, now, code, saved):
    give(app, ana, sheet_of(players=2, **was))
    terms = attribute(ana.get(), "data-terms")
    ruled(app, ana, **now)
    reply = ana.tap(1, {0: code}, terms=terms)
    assert entries(ana, 1) == f"{code * saved},"
    assert saved or "enter this again" in reply.json()["error"]


def test_a_form_that_was_filled_in_under_other_rules_comes_back(app, ana):
    give(app, ana, sheet_of(players=2, count_points=False, **ANY_ORDER))
    terms = re.search(r'name="terms" value="(.*?)"', ana.get("hand/1").text)[1]
    ruled(app, ana, advance=Advance.WHEN_MADE)
    page = ana.post("hand/1", terms=terms, **hand_fields({"step": 3}, {}))
    assert ("rules have changed" in page.text, entries(ana, 1)) == (True, ",")
    terms = re.search(r'name="terms" value="(.*?)"', page.text)[1]
    ana.post("hand/1", terms=terms, **hand_fields({"made": "y"}, {}))
    assert entries(ana, 1) == "m0,x0"


@pytest.mark.parametrize("remove", [lambda ana: ana.post("hand/1", delete=1), Person.undo])
def test_ticks_that_made_way_for_points_cannot_be_put_back(app, ana, remove):
    give(app, ana, sheet_of(players=2, count_points=False))
    ana.score("m0 x0")
    remove(ana)
    removed = attribute(ana.get(), "data-seq")
    ruled(app, ana, count_points=True)
    assert ana.post("undo", event=removed).status_code == 409
    assert entries(ana, 1) == ","


def test_a_slip_that_stops_the_points_is_undone_even_after_two_went_out(app, ana):
    give(app, ana, sheet_of("m0 m0 x60"))
    ruled(app, ana, count_points=False)
    assert ana.post("undo", event=attribute(ana.get(), "data-seq")).is_success
    assert " 60 3rd" in ana.rows()[2]
