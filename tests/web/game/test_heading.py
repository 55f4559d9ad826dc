"""A game's name, note and date."""

import json
from datetime import datetime

import pytest

from tests.support.person import Person, attribute, text_of

DAY = "2024-03-09"


def head(person, **typed):
    """From a screen that showed no name, no note and the game's first date."""
    shown = {"title": "", "note": "", "day": DAY}
    return person.post("name", **shown | typed, **{f"was_{k}": v for k, v in shown.items()})


@pytest.fixture
def ana(app):
    with Person(app) as person:
        person.start(today=DAY)
        yield person


def assert_dated(person, iso, words):
    for page in ("/history", "story", "print"):
        assert words in person.read(page), page
    assert words in json.loads(attribute(person.get("story"), "data-picture"))["game"]
    assert f'download="phase10-{iso}.png"' in person.get("story").text
    for file in ("game.json", "sheet.csv"):
        assert iso in person.get(file).headers["Content-Disposition"]


def test_a_game_has_the_day_of_the_phone_that_starts_it_until_it_is_given_another(ana):
    ana.score("m0 x85")
    ana.post("end")
    assert_dated(ana, DAY, "Mar 9, 2024")
    assert "The date is now Dec 31, 2023." in text_of(head(ana, day="2023-12-31"))
    assert_dated(ana, "2023-12-31", "Dec 31, 2023")
    ana.undo()
    assert ana.get("game.json").json()["day"] == DAY


def test_a_file_without_a_date_has_the_day_that_it_started_in_utc(ana):
    file = {"format": 1, "players": ["Cy", "Di"], "ended_early": True}
    file["started"] = "2023-12-31T20:00:00-08:00"
    ana.post("/open", files={"file": ("game.json", json.dumps(file))})
    assert_dated(ana, "2024-01-01", "Jan 1, 2024")


@pytest.mark.parametrize("sent", ["", "soon", "0001-01-01"])
def test_without_the_phones_day_it_is_the_servers(ana, sent):
    before = datetime.now().astimezone().date().isoformat()
    ana.start("Cy", "Di", today=sent)
    day = ana.get("game.json").json()["day"]
    assert before <= day <= datetime.now().astimezone().date().isoformat()


def test_a_rematch_has_its_own_day_and_no_name_or_note(ana):
    head(ana, title="Cabin", note="It snowed.")
    ana.post("rematch", today="2024-03-10")
    file = ana.get("game.json").json()
    assert (file["day"], file.get("title"), file.get("note")) == ("2024-03-10", None, None)


def test_the_name_and_note_are_shown_as_text(ana):
    head(ana, title="  <b>Cabin</b> ", note="It\r\nsnowed & <i>froze</i>.")
    for page in ("", "/", "story", "print", "changes"):
        assert "<b>Cabin</b>" in ana.read(page), page
    ana.post("end")
    for page in ("", "story", "print"):
        assert "It snowed & <i>froze</i>." in ana.read(page), page


def test_two_phones_keep_each_others_parts_and_are_told_of_a_clash(ana):
    head(ana, note="It snowed.")
    assert head(ana, title="Cabin", seen=1).status_code == 200
    clash = head(ana, title="Lake", seen=1)
    assert (clash.status_code, 'value="Lake"' in clash.text) == (422, True)
    file = ana.get("game.json").json()
    assert (file["title"], file["note"]) == ("Cabin", "It snowed.")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"title": "x" * 61}, "at most 60 characters"),
        ({"note": "x" * 501}, "at most 500 characters"),
        ({"day": ""}, "Choose a date"),
    ],
)
def test_limits(ana, typed, message):
    assert message in text_of(head(ana, **typed))


def test_a_digital_game_is_named_and_unnamed_in_the_middle_of_a_hand(ana):
    ana.post("/play", today=DAY, your_name="Ana", **{"opponents-0-holder": "easy"})
    table = ana.read("table")
    head(ana, title="Train")
    assert ana.get("game.json").json()["title"] == "Train"
    assert "The game's name was removed." in text_of(ana.undo())
    assert ana.read("table") == table
    assert ana.get("game.json").json()["day"] == DAY
