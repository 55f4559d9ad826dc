from tests.support.person import text_of
from tests.support.phones import guest_of


def test_a_hand_moves_on_everyone_who_made_their_phase(ana):
    ana.start("Ana", "Ben", "Cy")
    ana.score("m0 m50 x85")
    assert ana.rows() == [
        "Phase 2 Ana Set of 3 + run of 4 0 1st Went out",
        "Phase 2 Ben deals Set of 3 + run of 4 50 2nd Went out",
        "Phase 1 Cy starts 2 sets of 3 85 3rd Went out",
    ]
    assert "Hand 1 saved. Ana went out. Undo" in text_of(ana.get())


def test_undo_takes_back_the_whole_hand_with_its_deal_and_can_be_undone(ana):
    ana.start("Ana", "Ben", "Cy")
    before = ana.rows()
    ana.tap(1, {0: "m0"}), ana.tap(1, {1: "m5"}), ana.tap(1, {2: "x60"})
    after = ana.rows()
    assert "Hand 1 was taken back. Redo" in text_of(ana.undo())
    assert ana.rows() == before
    assert "Hand 1 was put back. Undo" in text_of(ana.undo())
    assert ana.rows() == after


def test_a_double_tapped_undo_undoes_once(ana):
    ana.start()
    ana.score("m0 x50", "m0 x55")
    for _ in range(2):
        assert ana.post("undo", event=3, seen=3).status_code == 200
    assert "50 2nd" in ana.rows()[1]


def test_undo_from_a_screen_that_missed_a_correction_is_refused(ana):
    ana.start()
    ana.score("m0 x50")
    ana.tap(1, {1: "x60"}, expected={1: "x50"})
    assert ana.post("undo", event=2, seen=2).status_code == 409
    assert "60 2nd" in ana.rows()[1]


def test_the_winner_outlasts_a_reload_but_not_an_undo(ana):
    ana.start(variant="first", count=2)
    ana.score("m0 x50", "m0 x50")
    assert "Ana wins!" in ana.read()
    assert all(ana.get(page).status_code == 200 for page in ("sheet", "phases", "tv", "players"))
    assert "wins!" not in text_of(ana.undo())
    assert ana.rows()[0].startswith("Phase 2 Ana")


def test_a_tie_waits_for_its_tie_break(ana):
    ana.start("Ana", "Ben", "Cy", variant="first", count=2)
    ana.score("m5 m0 x50", "m0 m5 x50")
    assert "Ana and Ben are level" in ana.read()
    assert ana.post("tie-break", winner=2).status_code == 422
    assert "Ben wins!" in text_of(ana.post("tie-break", winner=1))
    assert "are level" in text_of(ana.undo())


def test_hands_after_a_corrected_end_are_shown_as_not_counted(ana):
    ana.start(variant="first", count=1)
    ana.score("x50 x55", "x60 m0")
    ana.tap(1, {0: "m0"}, expected={0: "x50"})
    assert "Ana wins!" in ana.read()
    assert "Not counted: the game had already ended. 2 Ana, hand 2" in ana.read("sheet")


def test_a_correction_is_visible_to_the_table_with_its_source(ana, person):
    ana.start()
    ana.score("m0 x85")
    ben = guest_of(ana, person, player=1)
    ben.tap(1, {1: "m15"}, expected={1: "x85"})
    said = "Hand 1 corrected: Ben, made the phase, 15 points (was: didn't make it, 85 points)."
    assert said in ana.read()
    assert f"{said} From Ben's phone" in ana.read("changes")


def test_names_stay_text_on_every_page(ana):
    name = "<b id=x>\"{name}%(x)s'"
    ana.start(name, "{{7*7}}")
    ana.score("m0 x50")
    for page in ("", "sheet", "tv", "changes", "players", "more", "hand/1", "phases", "story", "/"):
        assert "<b id=x>" not in ana.get(page).text
    assert name in ana.rows()[0]
    assert ana.seats()[0]["name"] == name
    assert "{{7*7}}" in ana.rows()[1]


def test_names_that_start_alike_are_told_apart_where_they_are_cut_short(ana):
    ana.start(
        "Grandma Rose", "Grandma Ruth", "Christopher", "Christina", "Ana Luz S", "Bartholomew"
    )
    shorts = [seat["short"] for seat in ana.seats()]
    assert shorts == ["G…Rose", "G…Ruth", "C…opher", "C…ina", "Ana", "Bartholomew"]
    assert 'data-short="C…ina"><span>Christina<' in ana.get("sheet").text
