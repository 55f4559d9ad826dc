from itertools import chain
from random import Random

import pytest

from scorekeeper.rules import CLASSIC, RuleError, cards_missing, check_copies, lay_down, parse_phase
from scorekeeper.rules.examples import example, near_miss
from tests.support.oracle import random_phase

EXTREMES = ["set 10", "5 x color run 2", "5 x even-odd 2", "color even-odd 10", "set 8 + run 2"]
PHASES = [*CLASSIC, *map(parse_phase, EXTREMES), *(random_phase(Random(n)) for n in range(100))]


def test_every_phase_has_an_example_from_one_deck():
    for phase in PHASES:
        lay_down(example(phase), phase)
        check_copies(chain(*example(phase)))


def test_a_near_miss_differs_by_one_card_and_fails_for_the_reason_given():
    for phase in PHASES:
        miss = near_miss(phase)
        assert list(chain(*miss.groups)) == [*list(chain(*example(phase)))[:-1], miss.card]
        check_copies(chain(*miss.groups))
        with pytest.raises(RuleError) as refusal:
            lay_down(miss.groups, phase)
        assert str(refusal.value) == str(miss.error)


def test_no_classic_near_miss_can_be_mended_by_rearranging():
    assert all(cards_missing(chain(*near_miss(phase).groups), phase) == 1 for phase in CLASSIC)
