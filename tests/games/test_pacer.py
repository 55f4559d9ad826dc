import time

from scorekeeper.games import pacer
from tests.support.decks import deal_next, hand_of, move, stacked, start_digital


def test_one_tables_fault_does_not_stop_the_others(app, person, monkeypatch, caplog):
    monkeypatch.setattr(pacer, "LEVELS", {**pacer.LEVELS, "hard": lambda view, rng: 1 / 0})
    deal_next(monkeypatch, stacked("R1", ""), stacked("R1", ""))
    broken, sound = person(), person()
    for phone, level in ((broken, "hard"), (sound, "easy")):
        start_digital(phone, (level, "Ben"), pace="0.1")
        move(phone, "draw", "discard R1")
    running = pacer.Pacer(app)
    running.start()
    while len(hand_of(app, sound).moves) < 4:
        time.sleep(0.02)
    running.stop()
    assert len(hand_of(app, broken).moves) == 2
    assert caplog.text.count("A computer player could not move") == 1
