from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules import CLASSIC, RuleError, parse_phase
from scorekeeper.rules.phase_lists import ELEVEN_TO_TWENTY, MASTER, difficulty, random_phases


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Set 3+Run 4", "set 3 + run 4"),
        ("  set of 3 ,run4 ", "set 3 + run 4"),
        ("2 × set 4", "set 4 + set 4"),
        ("Colour  Run 4", "color run 4"),
        ("even/odd 5 + color even odd 5", "even-odd 5 + color even-odd 5"),
    ],
)
def test_phases_are_read_as_people_type_them(typed, written):
    assert str(parse_phase(typed)) == written
    assert {parse_phase(typed)} == {parse_phase(written)}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("set 3 + flush 4", "“flush 4” is not a group"),
        ("set 3 +", "“” is not a group"),
        ("set -3", "“set -3” is not a group"),
        ("", "1 to 5 groups"),
        ("6 x set 2", "1 to 5 groups"),
        ("set 1", "at least 2 cards"),
        ("set 4 + run 7", "at most 10 cards, and this one has 11"),
    ],
)
def test_an_impossible_phase_is_refused_with_the_reason(text, reason):
    with pytest.raises(RuleError, match=reason):
        parse_phase(text)


WORDS = ["set", "run", "color", "even-odd", " ", "+", "x", "0", "3", "4", "²", "9" * 5000]


@given(st.text() | st.lists(st.sampled_from(WORDS)).map("".join))
def test_any_text_gives_a_phase_or_a_rule_error(text):
    with suppress(RuleError):
        phase = parse_phase(text)
        assert parse_phase(str(phase)) == phase


def test_the_printed_lists_have_ten_phases_of_the_right_sizes():
    assert [phase.size for phase in CLASSIC] == [6, 7, 8, 7, 8, 9, 8, 7, 7, 8]
    assert [phase.size for phase in MASTER] == [8, 6, 8, 8, 7, 9, 8, 7, 8, 8]
    assert [phase.size for phase in ELEVEN_TO_TWENTY] == [8, 9, 10, 8, 9, 10, 9, 9, 8, 9]


def test_a_random_list_follows_its_seed():
    assert random_phases(1) == random_phases(1) != random_phases(2)


@pytest.mark.parametrize("count", [1, 10, 30])
def test_a_random_list_grows_harder_and_never_repeats(count):
    phases = random_phases(3, count)
    assert len(set(phases)) == count
    assert list(phases) == sorted(phases, key=difficulty)


def test_difficulty_agrees_with_the_plain_cases():
    runs = [difficulty(parse_phase(f"run {size}")) for size in range(6, 11)]
    assert runs == sorted(set(runs))


@pytest.mark.parametrize("count", [0, 31])
def test_a_random_list_of_an_unplayable_length_is_refused(count):
    with pytest.raises(RuleError, match="1 to 30"):
        random_phases(3, count)
