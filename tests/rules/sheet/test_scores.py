from itertools import product

import pytest

from scorekeeper.rules import RuleError, parse_phase
from scorekeeper.rules.sheet.scores import parse_points, possible_points
from scorekeeper.rules.sheet.unlikely import Doubt, doubts
from scorekeeper.rules.standings import standings
from scorekeeper.rules.variants import Box, Variant
from tests.support.sheets import sheet_of


@pytest.mark.parametrize(("laid", "most"), [(6, 100), (7, 75), (8, 50), (9, 25)])
def test_after_laying_down_five_below_the_maximum_is_impossible(laid, most):
    assert possible_points(laid, Variant()) == set(range(0, most + 1, 5)) - {most - 5}


def test_ten_cards_cost_from_50_to_230_or_less_with_cheap_wilds():
    assert (min(possible_points(0, Variant())), max(possible_points(0, Variant()))) == (50, 230)
    assert max(possible_points(0, Variant(wild_points=20))) == 190


@pytest.mark.parametrize("typed", ["15", " 15 ", "015", "+15", "\uff11\uff15", "15\r\n"])
def test_points_are_read_as_people_type_them(typed):
    assert parse_points(typed) == 15


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "blank"),
        ("-5", "negative"),
        ("−5", "negative"),
        ("7.5", "whole"),
        ("7,5", "whole"),
        ("ten", "not a number"),
        ("855", "too many"),
        ("9" * 5000, "not a number"),
    ],
)
def test_impossible_points_are_refused_with_the_reason(typed, reason):
    with pytest.raises(RuleError, match=reason):
        parse_points(typed)


@pytest.mark.parametrize(
    ("hand", "phase", "found"),
    [
        ("m0 m50", 1, {}),
        ("m0 m7", 1, {1: Doubt.MADE}),
        ("m0 m30", 6, {1: Doubt.MADE}),
        ("m0 m5", parse_phase("run 10"), {1: Doubt.MADE}),
        ("m0 x45", 1, {1: Doubt.MISSED}),
        ("m0 m0", 1, {1: Doubt.TWO_OUT}),
    ],
)
def test_unlikely_scores_follow_the_games_own_phase(hand, phase, found):
    sheet = sheet_of(hand, phases=(phase, 2))
    assert doubts(sheet, standings(sheet), 1, [1]) == found


@pytest.mark.parametrize("decks", [1, 2])
@pytest.mark.parametrize(("box", "skips"), [(Box.CLASSIC, 4), (Box.MASTERS, 2)])
@pytest.mark.parametrize(("wild", "skip"), [(25, 15), (50, 5), (5, 50), (20, 20)])
def test_possible_scores_are_those_of_every_hand_that_can_be_held(decks, box, skips, wild, skip):
    variant = Variant(wild_points=wild, skip_points=skip, decks=decks, box=box)
    counts = product(range(8 * decks + 1), range(skips * decks + 1), range(11), range(11))
    hands = {(w + s + t + f, w * wild + s * skip + t * 10 + f * 5) for w, s, t, f in counts}
    assert possible_points(0, variant) == {points for held, points in hands if held == 10}
    for laid in range(2, 11):
        left = {points for held, points in hands if held <= 10 - laid}
        assert possible_points(laid, variant) == left


@pytest.mark.parametrize(
    ("hand", "rules", "found"),
    [
        ("m0 x250", {"decks": 2}, {}),
        ("m0 x235", {"box": Box.MASTER}, {}),
        ("m0 m0", {"box": Box.MASTER}, {1: Doubt.TWO_OUT}),
        ("m0 m0", {"count_points": False}, {}),
        ("m0 x0", {"count_points": False}, {}),
    ],
)
def test_unlikely_scores_follow_the_house_rules(hand, rules, found):
    sheet = sheet_of(hand, **rules)
    assert doubts(sheet, standings(sheet), 1, [1]) == found
