import pytest

from tests.support.decks import deal_next, play_hand, start_digital
from tests.support.person import JSON, attribute, text_of


@pytest.fixture
def game(ana):
    ana.start("Ana", "Ben")
    ana.score("m0 x50")


def adjustments(person):
    return person.get("game.json").json().get("adjustments")


def test_an_adjustment_is_a_line_everywhere_and_can_be_undone(ana, game):
    assert "Adjust phase or total" in ana.read("players")
    page = text_of(ana.post("adjust/1", step=3, minus="y", points="60"))
    assert "Ben −60 Phase 4 = −10" in page
    words = "Before hand 2: Ben moves to phase 4 and gets 60 points off."
    assert words in page
    assert words in ana.read("changes")
    assert "± →4 −60 −10" in ana.read("print")
    assert "2,Ben,4,adjusted,-60,-10" in ana.get("sheet.csv").text
    assert "Hand Ana Ben 1 0 50 adjusted – −10" in ana.read("story")
    assert "the adjustment for Ben was taken back" in text_of(ana.undo())
    assert adjustments(ana) is None


@pytest.mark.parametrize(("typed", "minus"), [("-5", ""), (" − 5", "y"), ("\uff15", "y")])
def test_a_minus_can_be_typed_or_chosen(ana, game, typed, minus):
    ana.post("adjust/1", points=typed, minus=minus)
    assert adjustments(ana) == {"2": {"Ben": {"points": -5}}}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"points": "0"}, "would change nothing"),
        ({"points": "2.5"}, "whole numbers"),
        ({"points": "100001"}, "too many"),
        ({"points": "5", "step": 10}, "not in this game"),
    ],
)
def test_a_refused_adjustment_keeps_what_was_typed(ana, game, fields, cause):
    reply = ana.post("adjust/1", **fields)
    assert (reply.status_code, cause in reply.text) == (422, True)
    assert f'value="{fields["points"]}">' in reply.text


def test_a_double_tap_or_a_second_phone_adjusts_once_and_a_second_adjustment_adds(
    ana, game, person
):
    ben, seen = person(), ana.seq()
    ben.get(ana.link("join"))
    assert [ana.post("adjust/1", points=10, seen=seen).status_code for _ in range(2)] == [200, 200]
    assert "changed meanwhile" in ben.post("adjust/1", JSON, points=10, seen=seen).json()["error"]
    assert ben.post("adjust/0", points=5, seen=seen).status_code == 200
    ben.post("adjust/1", points=10)
    assert adjustments(ana) == {"2": {"Ana": {"points": 5}, "Ben": {"points": 20}}}


def test_a_form_from_before_a_hand_is_refused(ana, game):
    seen = ana.seq()
    ana.score("m0 m5")
    assert "changed meanwhile" in ana.post("adjust/1", step=1, seen=seen).text
    assert adjustments(ana) is None


def test_an_adjustment_is_corrected_or_removed_hands_later(ana, game):
    ana.post("adjust/1", points=10)
    ana.score("m0 m5")
    assert 'href="adjust/1?hand=2"' in ana.get("sheet").text
    assert 'value="10">' in ana.get("adjust/1?hand=2").text
    page = text_of(ana.post("adjust/1?hand=2", points=15))
    assert "Ben, gets 15 points more (was: gets 10 points more)" in page
    assert "= 70" in page
    ana.post("adjust/1?hand=2", remove="y")
    assert "changed meanwhile" in ana.post("adjust/1?hand=2", points=15).text
    assert adjustments(ana) is None


def test_an_adjustment_that_waits_for_a_hand_stays_in_sight(ana, game):
    ana.tap(2, {0: "m0"})
    assert "Ben +10 Hand 3" in text_of(ana.post("adjust/1", points=10))
    assert "3,Ben,,adjusted,10,,\r" in ana.get("sheet.csv").text
    ana.tap(2, {1: "m5"})
    assert "Ben +10 = 65" in ana.read("sheet")


def test_a_deleted_hand_that_is_put_back_later_goes_between_its_adjustments(ana, game):
    ana.post("adjust/1", step=4)
    ana.score("m0 m5")
    ana.post("adjust/1", points=10)
    before = adjustments(ana)
    ana.post("hand/2", delete=1)
    deleted = ana.seq()
    assert adjustments(ana) == {"2": {"Ben": {"points": 10, "phase": 5}}}
    ana.post("players/0", new_name="Anna")
    ana.post("undo", event=deleted)
    assert adjustments(ana) == before


def test_a_head_start_can_be_below_zero_and_only_it_is_kept_by_a_rematch(ana):
    ana.start("Ana", "Ben")
    assert "Give a head start" in ana.read("players")
    ana.post("players/1", action="start_from", step=2, points="20", minus="y")
    assert "Ben start Phase 3 = −20" in ana.read("sheet")
    ana.score("m0 m5")
    ana.post("adjust/0", points="-5")
    page = ana.get("players?player=1").text.split('id="joiner"')[1]
    assert ('value="5"' in page, 'name="minus" value="y" checked' in page) == (True, True)
    ana.post("players", name="Cy", step=1, points="5", minus="y")
    ana.post("rematch")
    file = ana.get("game.json").json()
    assert file["roster"] == {"Ben": {"start_phase": 3, "start_points": -20}}
    assert (file["players"], "adjustments" in file) == (["Ana", "Ben", "Cy"], False)


def test_a_digital_game_is_adjusted_only_between_its_hands(app, ana, monkeypatch):
    deal_next(monkeypatch)
    start_digital(ana, ("phone", "Ben"))
    assert "A hand is being played" in ana.read("adjust/1")
    assert ana.post("adjust/1", points=10).status_code == 422
    play_hand(app, ana)
    assert ana.post("undo", JSON, hand=1).status_code != 200
    ana.post("adjust/1", points=10)
    ana.post("undo", event=ana.seq())
    assert adjustments(ana) is None
    ana.post("adjust/1", step=6)
    adjusted = ana.seq()
    ana.post("next-hand", position=attribute(ana.get("table"), 'name="position" value'), now=1)
    assert ana.post("undo", JSON, event=adjusted).status_code != 200
    assert ana.post("adjust/1?hand=2", remove="y").status_code == 422
    assert adjustments(ana) == {"2": {"Ben": {"phase": 7}}}
