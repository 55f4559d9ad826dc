import pytest

from scorekeeper.rules import (
    SKIP,
    WILD,
    End,
    RuleError,
    format_cards,
    lay_down,
    parse_cards,
    parse_phase,
)
from scorekeeper.rules.cards import FACES, parse_card


def melds(groups, phase):
    return lay_down([parse_cards(group) for group in groups.split("|")], parse_phase(phase))


def meld(cards, group):
    return melds(cards, group)[0]


@pytest.mark.parametrize(
    ("groups", "phase"),
    [
        ("R2 B2 G2 | Y2 R2 W", "set 3 + set 3"),
        ("R2 B2 G2 Y2 | W W R11 W", "set 3 + run 4"),
        ("B1 B1 B9 W", "color 4"),
        ("W Y2 Y3", "color run 3"),
        ("R1 B11 W", "even-odd 3"),
        ("G2 G2 G12", "color even-odd 3"),
    ],
)
def test_valid_groups_are_laid_down(groups, phase):
    assert " | ".join(format_cards(meld.cards) for meld in melds(groups, phase)) == groups


@pytest.mark.parametrize(
    ("groups", "phase", "rule"),
    [
        ("R2 B2 G2", "set 3 + set 3", "one group for each part"),
        ("R2 B2 | R3 B3", "set 2", "one group for each part"),
        ("R2 B2", "set 3", "Too few cards"),
        ("R2 B2 S", "set 3", "Skip is never part"),
        ("R2 B2 | W W", "set 2 + run 2", "not a Wild"),
        ("R2 W B3", "set 3", "B3 is not the same number as R2"),
        ("R2 R5 B5", "color 3", "B5 is not the same color as R2"),
        ("R2 R3 B4", "color run 3", "B4 is not the same color"),
        ("R2 B4 G5", "even-odd 3", "R2 and G5 are not both"),
        ("R2 R4 R5", "color even-odd 3", "R2 and R5 are not both"),
        ("R2 W G5", "run 3", "needs the number 4 where G5 is"),
        ("R4 B3 G2", "run 3", "needs the number 5"),
        ("R11 B12 G1", "run 3", "never wraps"),
        ("W R1 B2", "run 3", "never wraps"),
    ],
)
def test_a_refused_lay_down_names_the_rule(groups, phase, rule):
    with pytest.raises(RuleError, match=rule):
        melds(groups, phase)


@pytest.mark.parametrize(
    ("cards", "group", "accepted"),
    [
        ("W R7", "set 2", "R7 B7 Y7 G7 W"),
        ("R1 W", "run 2", "R3 B3 Y3 G3 W"),
        ("W B5 W", "color run 3", "B3 B7 W"),
        ("W Y3", "color even-odd 2", "Y1 Y3 Y5 Y7 Y9 Y11 W"),
    ],
)
def test_a_meld_accepts_exactly_the_cards_that_extend_it(cards, group, accepted):
    assert format_cards(filter(meld(cards, group).accepts, FACES)) == accepted


def test_a_wild_goes_on_the_end_that_its_player_chooses():
    run = meld("R4 B5", "run 2")
    assert run.hit(WILD, End.LOW).values == (3, 4, 5)
    assert run.hit(WILD, End.HIGH).values == (4, 5, 6)
    with pytest.raises(RuleError, match="Choose the end"):
        run.hit(WILD)


def test_a_wild_needs_no_choice_when_one_end_is_closed():
    run = meld("R11 B12", "run 2")
    assert run.hit(WILD).values == (10, 11, 12)
    with pytest.raises(RuleError, match="that end"):
        run.hit(WILD, End.HIGH)


def test_a_laid_wild_keeps_its_value_and_cannot_be_swapped_out():
    run = meld("R4 W B6", "run 3").hit(parse_card("G3"))
    assert run.values[run.cards.index(WILD)] == 5
    with pytest.raises(RuleError, match="R5 does not fit"):
        run.hit(parse_card("R5"))


def test_a_full_run_takes_nothing_more_not_even_a_wild():
    run = meld(" ".join(f"R{number}" for number in range(1, 13)), "run 9")
    assert not any(map(run.accepts, FACES))
    with pytest.raises(RuleError, match="run of 12"):
        run.hit(WILD)


def test_a_skip_cannot_be_hit():
    with pytest.raises(RuleError, match="Skip is never part"):
        meld("R1 R5", "color 2").hit(SKIP)
