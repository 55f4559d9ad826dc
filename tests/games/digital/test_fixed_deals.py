"""Fixed deals are the same everywhere, and the lesson cannot be lost."""

import subprocess
import sys
from random import Random

import pytest

from scorekeeper.bots.teaching import coached_move
from scorekeeper.games.digital.fixed_deals import fixed_deal, fixed_move
from scorekeeper.games.digital.hands import DealtHand
from scorekeeper.rules.seating import Seat, Seating
from scorekeeper.rules.table import deal_table
from scorekeeper.rules.variants import Variant
from tests.support.daily import PINNED, played_days
from tests.support.tables import random_move


def test_a_month_of_deals_and_computer_moves_is_as_every_release_has_it():
    assert played_days() == PINNED


def test_another_process_plays_them_alike(monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "12345")
    script = "from tests.support.daily import played_days; print(played_days())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == PINNED


@pytest.mark.parametrize("strays", [0.2, 0.5, 0.8])
def test_a_learner_who_often_taps_the_wrong_thing_still_goes_out(strays):
    seating = Seating(Variant((1,)), (Seat(0, (0,), 1), Seat(1, (0,), 1)), 1)
    for seed in range(10):
        rng, hand = Random(seed), DealtHand(1, deal_table(seating, fixed_deal("lesson")))
        while not hand.table.over:
            view = hand.table.view(hand.table.turn)
            if view.player == 1:
                move = fixed_move("lesson", "easy", hand)
            else:
                move = random_move(view, rng) if rng.random() < strays else coached_move(view)
            hand = hand.after("move", {"move": str(move)})
        assert hand.table.went_out == 0
