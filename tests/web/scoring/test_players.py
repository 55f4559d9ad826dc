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
    assert "Ben, hand 2: didn't make it, 70 points ✗ 70 = 90" in sheet
    assert "Ana, hand 3: went out out = 0 Cy, hand 3" in sheet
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
    assert 'data-cell="3-2"><i class="unseen">Cy, hand 3: sat out' in ana.get("sheet").text
    assert ana.tap(3, {2: "x85"}, expected={2: "s"}).status_code == 200
    assert "Cy sits out Set of 4 + run of 4 95" in ana.rows()[2]


def test_a_late_joiners_start_is_corrected_and_a_refused_one_is_kept(ana):
    assert "Correct the start" not in ana.read("players")
    ana.post("players", name="Di", step=0, points="650")
    ana.score("m0 m5 m5 x50")
    reply = ana.post("players/3", action="start_from", step=1, points="6.5")
    assert ("whole numbers" in reply.text, 'value="6.5"' in reply.text) == (True, True)
    reply = ana.post("players/3", action="start_from", step=1, points="65")
    assert "Di started on phase 2 with a total of 65." in text_of(reply)
    assert "Set of 3 + run of 4 115" in ana.rows()[3]
    assert "Di start Phase 2 = 65" in ana.read("sheet")
    ana.undo()
    assert "2 sets of 3 700" in ana.rows()[3]


def test_someone_sitting_out_is_offered_leave(ana):
    page = ana.post("players/1", action="sit_out").text
    assert 'value="leave"' in page.split('id="player-1"')[1].split("</details>")[0]
    assert "Ben left." in text_of(ana.post("players/1", action="leave"))


def test_adding_a_leavers_name_offers_come_back_and_keeps_what_was_typed(ana):
    ana.post("players/1", action="leave")
    page = ana.get(ana.post("players", JSON, name=" ben", step=2, points="35").json()["location"])
    assert "Ben is already on the sheet" in text_of(page)
    assert ('value="35"' in page.text, len(ana.rows())) == (True, 3)
    assert "Ben is back." in text_of(ana.post("players/1", action="come_back", back="board"))
    assert "already on the sheet" not in ana.read(str(page.url))


@pytest.mark.parametrize(
    ("entered", "suggested", "other"), [({}, "3", 4), ({0: "m0"}, "4", 3)], ids=["before", "during"]
)
def test_a_joiner_can_start_with_this_hand_or_the_next(ana, entered, suggested, other):
    if entered:
        ana.tap(3, entered)
    assert f'name="hand" value="{suggested}" checked' in ana.get("players").text
    ana.post("players", name="Di", points="0", hand=other)
    ana.post("players", name="Eli", points="0")
    roster = ana.get("game.json").json()["roster"]
    assert (roster["Di"]["joined"], roster["Eli"]["joined"]) == (other, int(suggested))


@pytest.mark.parametrize(("action", "dealer"), [("deal_and_leave", "Ana"), ("leave", "Ben")])
def test_a_dealer_leaves_before_or_after_dealing(ana, action, dealer):
    assert ana.read("players").count("Leave after dealing") == 1
    ana.post("players/2", action=action)
    ana.score("m0 m5 -")
    assert f"{dealer} deals" in ana.read()


def test_a_start_names_no_phase_when_the_table_moves_on_together(ana):
    ana.post("rules", variant="classic", advance="every_hand")
    ana.post("players", name="Di", points="90")
    reply = ana.post("players/3", action="start_from", points="65")
    assert "Di started with a total of 65." in text_of(reply)
