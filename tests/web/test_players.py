import pytest

from tests.support.person import JSON, text_of


@pytest.fixture(autouse=True)
def game(ana):
    ana.start("Ana", "Ben", "Cy")
    ana.score("m0 m20 m5", "m0 x70 m5")


def test_a_late_joiner_is_suggested_a_start_and_can_be_undone(ana):
    page = ana.get("players").text
    assert '<option value="1" selected>' in page
    assert 'name="points" type="text" value="90"' in page
    assert "Di joined." in text_of(ana.post("players", name=" Di", step=1, points="90"))
    assert ana.rows()[3].startswith("Phase 2 Di starts Set of 3 + run of 4 90")
    assert "Di was taken off the sheet." in text_of(ana.undo())
    assert "Di joined." in ana.read("changes")


def test_a_refused_name_is_kept_with_the_reason(ana):
    reply = ana.post("players/0", new_name="BEN")
    assert (reply.status_code, 'value="BEN"' in reply.text) == (422, True)
    assert (
        "Two players are called" in ana.post("players", JSON, name="cy", points="0").json()["error"]
    )


@pytest.mark.parametrize(
    ("fields", "news"),
    [
        ({"new_name": "Benny"}, "Ben is now called Benny."),
        ({"action": "up"}, "The seats were changed."),
        ({"action": "deal"}, "Ben deals."),
        ({"action": "sit_out"}, "Ben is sitting out."),
        ({"action": "leave"}, "Ben left."),
    ],
)
def test_each_change_is_told_and_can_be_undone(ana, fields, news):
    before = ana.rows()
    assert news in text_of(ana.post("players/1", **fields))
    assert ana.rows() != before
    ana.undo()
    assert ana.rows() == before


def test_the_game_and_its_history_go_on_after_someone_leaves(ana):
    ana.post("players/1", action="leave")
    ana.score("m0 - m5")
    assert ana.rows()[1] == "Phase 2 Ben Left the game 90 3rd"
    sheet = ana.read("sheet")
    assert "Ben, hand 2: didn't make it, 70 points ✗ 70 P2 · 90" in sheet
    assert "Ana, hand 3: went out out P3 · 0 Cy, hand 3" in sheet
    ana.post("players/1", action="come_back")
    ana.score("m5 m0 m5")
    assert ana.rows()[1].startswith("Phase 3 Ben")


def test_the_rules_can_be_changed_mid_game(ana):
    assert "Ana wins!" in text_of(ana.post("rules", variant="first", count=2))
    assert 'value="first" checked' in ana.get("rules").text


def test_a_game_ended_early_can_be_played_on(ana):
    assert "Ana wins!" in text_of(ana.post("end"))
    assert text_of(ana.post("play-on")).startswith("Hand 3")


def test_a_hand_missed_during_a_break_can_be_corrected(ana):
    ana.post("players/2", action="sit_out")
    ana.score("m0 x50 -")
    assert 'data-cell="3-2" data-entry="s"' in ana.get("sheet").text
    assert ana.tap(3, {2: "x85"}, expected={2: "s"}).status_code == 200
    assert "Cy sits out Set of 4 + run of 4 95" in ana.rows()[2]
