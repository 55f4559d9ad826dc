"""What each kind of group means, in cards written out by reading its rule."""

import pickle

import pytest

from scorekeeper.rules import Group, Kind, Phase, RuleError, find_lay_down, lay_down, parse_cards
from tests.support.oracle import brute_force

ACCEPTED = {
    Kind.SET: ["R7 B7 G7", "R7 R7 W", "W W Y12"],
    Kind.RUN: ["R3 B4 G5", "R1 W R3", "W G11 B12"],
    Kind.COLOR: ["B1 B6 B12", "G4 G4 G9", "W Y2 W"],
    Kind.COLOR_RUN: ["R3 R4 R5", "B10 W B12", "W W G3"],
    Kind.EVEN_ODD: ["R2 B4 G12", "R1 B1 Y11", "W R3 B9"],
    Kind.COLOR_EVEN_ODD: ["R2 R4 R12", "G1 G1 G11", "W B3 B9"],
}
# In any order.
REFUSED = {
    Kind.SET: ["R7 B7 G8", "R2 R4 R6", "R3 W R5"],
    Kind.RUN: ["R2 R4 R6", "R3 B3 G4", "R11 B12 G1", "R3 W G6"],
    Kind.COLOR: ["B1 B2 G3", "R7 B7 G7", "R2 W Y4"],
    Kind.COLOR_RUN: ["R3 R4 B5", "R2 R4 R6", "G4 G4 G5", "B12 W B1"],
    Kind.EVEN_ODD: ["R3 R4 R5", "R2 B4 G7", "R1 W R12"],
    Kind.COLOR_EVEN_ODD: ["R2 R4 B6", "R2 R4 R7", "G1 W Y1"],
}


def cases(examples, kind):
    assert examples.get(kind), f"Write examples for “{kind}”."
    return [
        (cards, Phase((Group(kind, len(cards)),))) for cards in map(parse_cards, examples[kind])
    ]


@pytest.mark.parametrize("kind", Kind)
def test_the_table_the_solver_and_the_oracle_accept_a_kinds_examples(kind):
    for cards, phase in cases(ACCEPTED, kind):
        assert lay_down([cards], phase)[0].cards == cards
        assert find_lay_down(cards, phase), cards
        assert brute_force(cards, phase)[0] == 0, cards


@pytest.mark.parametrize("kind", Kind)
def test_the_table_the_solver_and_the_oracle_refuse_what_is_not_of_a_kind(kind):
    for cards, phase in cases(REFUSED, kind):
        with pytest.raises(RuleError):
            lay_down([cards], phase)
        assert find_lay_down(cards, phase) is None, cards
        assert brute_force(cards, phase)[0] > 0, cards


@pytest.mark.parametrize("kind", Kind)
def test_a_kind_is_found_again_from_how_it_is_written(kind):
    assert Kind(str(kind)) is pickle.loads(pickle.dumps(kind)) is kind
