import html
import json
import re

import pytest

from scorekeeper.games.core.events import Edit
from scorekeeper.games.core.game import load
from scorekeeper.games.core.writing import writing
from scorekeeper.games.digital.hands import check_adjustment
from scorekeeper.rules import RuleError
from scorekeeper.rules.sheet import Adjustment, edits
from tests.support.decks import (
    address_of,
    deal_next,
    hand_of,
    look,
    move,
    open_digital,
    places_of,
    play_hand,
    stacked,
)
from tests.support.person import JSON, attribute, text_of

GOES_OUT = "R3 B3 Y3 G3 R3 R8 B8 Y8 G8 B8"
STUCK = "B1 B2 B4 B5 B6 B7 B9 B10 W S"
OUT = ("draw", "lay 0 R3 B3 Y3 G3 R3 / R8 B8 Y8 G8 B8", "discard B12")
THREE = ("Ana", "Ben", "Cy")


@pytest.fixture(autouse=True)
def deck(monkeypatch):
    deal_next(monkeypatch, stacked(GOES_OUT, STUCK, draws="B12"))


def against_ben(ana, house_rules, **keys):
    open_digital(ana, house_rules, computers=["Ben"], **keys)


def next_hand(person):
    person.post("next-hand", position=attribute(person.get("table"), "data-position"))


def reopened(person, file):
    return person.post("/open", files={"file": ("game.json", json.dumps(file))})


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"decks": 2}, "has one deck"),
        ({"box": "master"}, "real cards only"),
        ({"box": "masters"}, "real cards only"),
    ],
)
def test_a_file_with_rules_that_the_table_lacks_is_refused(ana, rules, words):
    assert words in text_of(open_digital(ana, rules))
    assert ana.game is None


def test_the_summary_and_the_replay_use_the_card_values_and_the_bonus(ana):
    against_ben(ana, {"wild_points": 50, "skip_points": 5, "out_bonus": 20, "move_on_after": 1})
    move(ana, OUT[0])
    assert "Made or not, you move on after this hand." in ana.read("table")
    move(ana, *OUT[1:])
    assert "Bonus for going out −20 Total −20" in ana.read("table")
    assert "Didn't make it · moves on anyway" in ana.read("table")
    assert "+100 Total 100" in ana.read("table")
    assert "moves on anyway +100" in ana.read("hands/1?move=3")
    assert "+100" not in ana.read("hands/1?move=2")
    next_hand(ana)
    assert "Ben Phase 2" in ana.read("table")


def test_without_points_none_are_shown_or_kept(ana, person):
    against_ben(ana, {"count_points": False})
    move(ana, *OUT)
    for page in ("table", "hands/1?move=3"):
        assert "Made the phase" in ana.read(page)
        assert not re.search(r"Total|point|\+\d", ana.read(page))
    file = ana.get("game.json").json()
    assert file["hands"] == [{"Ana": {"made": True}, "Ben": {"made": False}}]
    assert reopened(person(), file).status_code == 200


def test_under_next_nobody_is_asked_whom_to_skip(ana, monkeypatch):
    deal_next(monkeypatch, stacked(STUCK, "", "", draws="B12"))
    open_digital(ana, {"skips": "next"}, THREE, THREE[1:])
    move(ana, "draw")
    assert places_of(ana, "S")["discard"] == ["", [["discard S 1", "Skip Ben"]]]
    assert "A Skip would hit Ben." in ana.read("table")
    assert "always hits the next player" in ana.post("hint", JSON).json()["words"]
    assert "always hits the next player" in move(ana, "discard S 2").json()["error"]


def test_once_a_round_marks_who_is_safe(ana, monkeypatch):
    deal_next(monkeypatch, stacked("S", "", "S"))
    open_digital(ana, {"skips": "once_a_round"}, THREE)
    move(ana, "draw", "discard S 1")
    look(ana, 2)
    move(ana, "draw")
    assert "safe from Skips 2 sets of 3 Lost a turn" in ana.read("table")
    assert places_of(ana, "S")["discard"] == ["", [["discard S 0", "Skip Ana"]]]


def adjust(app, person, hand, adjustment):
    with app.app_context(), writing(address_of(person)) as writer:
        check_adjustment(writer.game, hand)
        writer.write_sheet(Edit.HAND, edits.adjust(writer.game.sheet, hand, 1, adjustment))


def test_head_starts_and_adjustments_decide_the_deal_and_survive_a_file(app, ana, person):
    against_ben(ana, {"skips": "next"}, roster={"Ben": {"start_phase": 3, "start_points": -30}})
    assert "Ben Phase 3" in ana.read("table")
    with pytest.raises(RuleError, match="A hand is being played"):
        adjust(app, ana, 1, Adjustment(5))
    move(ana, *OUT)
    with pytest.raises(RuleError, match="Hand 1 has been played"):
        adjust(app, ana, 1, Adjustment(5))
    adjust(app, ana, 2, Adjustment(-5, 5))
    next_hand(ana)
    assert "Ben Phase 6" in ana.read("table")
    assert play_hand(app, ana).table.seats[1].steps == (5,)
    file, ben = ana.get("game.json").json(), person()
    reopened(ben, file)
    assert ben.get("game.json").json() == file
    with app.app_context():
        assert load(address_of(ben)).standings == load(address_of(ana)).standings
    file["adjustments"]["2"]["Ana"] = {"phase": 9}
    assert "deals #2" in text_of(reopened(person(), file))


@pytest.mark.parametrize(
    ("language", "blue", "purple"),
    [("en", r"blue\b", "purple"), ("de", "blau", "lila"), ("es", "azul", "morad")],
)
def test_the_german_box_is_purple_on_every_page(app, person, monkeypatch, language, blue, purple):
    def pages(box):
        deal_next(monkeypatch, stacked(GOES_OUT, STUCK, draws="B12"))
        ana = person(headers={"Accept-Language": language})
        against_ben(ana, {"box": box}, phases=[1, "color 4 + set 3", 8])
        move(ana, "draw")
        found = {"table": ana.get("table"), "error": move(ana, "lay 0 R3 B3 B8 / R8 Y8 G8")}
        found["ways"] = ana.post("ways", JSON, cards="R3 B3 Y3 R8 B8 Y8")
        move(ana, OUT[1])
        found["hint"] = ana.post("hint", JSON)
        assert not hand_of(app, ana).table.over
        move(ana, OUT[2])
        facts = re.search(r'href="(/phases/one[^"]*)"', ana.get("phases").text)[1]
        linked = (f"/{page}?box={box}" for page in ("list", "check", "phases/card"))
        for page in ("table", "hands/1?move=3", "phases", "check?cards=P3", *linked):
            found[f"{page} after"] = ana.get(page)
        found["facts"] = ana.get(html.unescape(facts))
        # One answer lists the German box's colors, whichever box is on the table.
        apart = r"(?si)<style.*?</style>|(are red|sind rot|son rojo), (purple|lila|morado), "
        return {name: re.sub(apart, "", reply.text) for name, reply in found.items()}

    # In turn, since wording is cached.
    for box, said, unsaid in (
        ("classic", blue, purple),
        ("german", purple, blue),
        ("classic", blue, purple),
    ):
        for name, text in pages(box).items():
            assert re.search(said, text, re.I), name
            assert not re.search(unsaid, text, re.I), name
            assert ("face blue" if box == "german" else "face purple") not in text, name
