from tests.support.person import text_of


def test_a_hand_moves_on_everyone_who_made_their_phase(ana):
    ana.start("Ana", "Ben", "Cy")
    ana.score("m0 m50 x85")
    assert ana.rows() == [
        "Phase 2 Ana Set of 3 + run of 4 0 1st Went out",
        "Phase 2 Ben deals Set of 3 + run of 4 50 2nd Went out",
        "Phase 1 Cy starts 2 sets of 3 85 3rd Went out",
    ]
    assert "Hand 1 saved. Ana went out. Undo" in text_of(ana.get())
