"""A finished game from paper: adding it, correcting it, and each of its pages."""

import json
import re

import pytest

from tests.support.files import without_history
from tests.support.person import Person, attribute, paper_fields, text_of


def value(page, name):
    return re.search(rf'name="{name}"[^>]* value="([^"]*)"', page.text)[1]


def test_saving_offers_another_with_the_same_people_and_date(ana):
    page = ana.add_from_paper()
    assert "Saved: Mar 9, 2024. Ana wins!" in text_of(page)
    assert [value(page, f"people-{n}-called") for n in range(4)] == ["Ana", "Ben", "Cy", ""]
    assert (value(page, "day"), value(page, "people-0-total")) == ("2024-03-09", "")
    assert "Ana Winner 10 210 Ben – 95 Cy – –" in ana.read()


def test_the_same_form_is_one_game_and_the_same_result_can_be_two(ana):
    first, again, other = (ana.add_from_paper(seed=seed).url for seed in ("one", "one", "two"))
    assert first == again != other


@pytest.mark.parametrize(
    ("people", "more", "message"),
    [
        (("Ana 10", "Ben 9x"), {}, "Ben: “9x” is not a number."),
        (("Ana 10", "Ben 100001"), {}, "Ben: 100001 is too many"),
        (("Ana 10", "Ben 5", " 20"), {}, "Player 3 needs a name."),
        (("Ana 10", "Ben 5"), {"winner": "3"}, "Player 4 needs a name."),
        (("Ana 10", "Ben 5"), {"winner": ""}, "Choose who won."),
        (("Ana 10", "ana 5"), {}, "Two players are called ana."),
        (("Ana 10",), {}, "A game needs 2 to 12 players."),
        (("Ana 10 11", "Ben 5"), {}, "That phase is not in this game."),
        (("Ana 10", "Ben 5"), {"day": "2024-02-30"}, "Choose a date"),
        (("Ana 10", "Ben 5"), {"day": "0024-02-03"}, "A date is in the years"),
        (("Ana 10", "Ben 5"), {"day": "2190-02-03"}, "That date is in the future."),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(ana, people, more, message):
    page = ana.add_from_paper(*people, **more)
    assert page.status_code == 422
    assert message in text_of(page)
    assert (value(page, "people-0-total"), value(page, "seed")) == ("10", "one")


def test_a_correction_can_change_who_played_and_can_be_undone(ana):
    ana.add_from_paper()
    ana.post("name", title="Cabin", was_title="", note="", was_note="", day="", was_day="")
    before, form = without_history(ana.get("game.json").json()), ana.get("paper")
    assert (value(form, "people-1-total"), value(form, "day")) == ("95", "2024-03-09")
    board = ana.post("paper", **paper_fields("Ana 210", "", "Di -20", winner="2", day="2024-03-10"))
    assert "Cabin · Mar 10, 2024 Di wins!" in text_of(board)
    assert "Di Winner −20 Ana 210" in text_of(board)
    assert "The correction was taken back." in text_of(ana.undo())
    assert without_history(ana.get("game.json").json()) == before


def test_a_correction_from_an_old_screen_is_refused_once(ana):
    ana.add_from_paper()
    ana.post("paper", **paper_fields("Ana 1", "Ben 2"))
    stale = ana.post("paper", seen=1, **paper_fields("Ana 3", "Ben 4"))
    assert (stale.status_code, value(stale, "people-0-total")) == (422, "3")
    again = ana.post("paper", seen=value(stale, "seen"), **paper_fields("Ana 3", "Ben 4"))
    assert "Ana Winner 3 Ben 4" in text_of(again)


@pytest.mark.parametrize("winner", ["1", "nobody"])
def test_every_page_that_is_offered_opens_and_invents_no_figure(ana, winner):
    ana.add_from_paper("Ana", "Ben 95", winner=winner)
    found, opened = {ana.game}, set()
    while waiting := found - opened:
        page = ana.get(address := waiting.pop())
        opened.add(address)
        assert page.status_code == 200, address
        if "html" in page.headers["Content-Type"]:
            assert not re.search(r"\b0 (points|phases|of)|Hand 1|None", text_of(page)), address
            found |= set(re.findall(rf'href="({ana.game}[^"#]*)', page.text))
    assert {ana.game + page for page in ("story", "print", "changes", "paper")} <= opened
    rows = json.loads(attribute(ana.get("story"), "data-picture"))["rows"]
    assert [(row["name"], row["points"], row["first"]) for row in rows] == [
        ("Ben", "95", winner == "1"),
        ("Ana", "", False),
    ]


def test_only_a_game_from_paper_has_a_result_and_it_takes_no_hands(ana):
    ana.add_from_paper()
    assert ana.tap(1, {0: "m0"}).status_code == 403
    assert "Hand 1" in text_of(ana.post("rematch"))
    assert ana.post("paper", **paper_fields()).status_code == 403


def test_its_file_opens_as_the_same_game(app, ana):
    ana.add_from_paper()
    file = ana.get("game.json")
    assert file.json()["paper"] == {
        "totals": {"Ana": 210, "Ben": 95},
        "last_phases": {"Ana": 10},
        "winner": "Ana",
    }
    with Person(app) as ben:
        ben.post("/open", files={"file": ("game.json", file.content)})
        assert ben.get("game.json").content == file.content


def test_a_stranger_learns_nothing_from_the_address_of_the_next_form(app, ana):
    with Person(app) as stranger:
        assert "Ana" not in stranger.read(str(ana.add_from_paper().url))


def test_a_game_from_paper_leaves_the_last_rules_alone(ana):
    classic = attribute(ana.get("/new"), "data-basis")
    ana.start(variant="first", count=3)
    basis = attribute(ana.get("/new"), "data-basis")
    ana.add_from_paper()
    assert attribute(ana.get("/new"), "data-basis") == basis != classic
