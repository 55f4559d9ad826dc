from collections import Counter
from itertools import chain
from random import Random

import pytest

from scorekeeper.rules import (
    CLASSIC,
    DECK,
    WILD,
    cards_missing,
    find_lay_down,
    format_cards,
    helpful_cards,
    lay_down,
    parse_cards,
    parse_phase,
)
from tests.support.oracle import HANDS, brute_force, random_phase


def check_against_brute_force(cards, phase):
    missing, fewest_wilds = brute_force(cards, phase)
    case = f"{format_cards(cards)} for {phase}"
    assert cards_missing(cards, phase) == missing, case
    groups = find_lay_down(cards, phase)
    assert (groups is None) == bool(missing), case
    if groups:
        lay_down(groups, phase)
        used = Counter(chain(*groups))
        assert used <= Counter(cards), case
        assert used[WILD] == fewest_wilds, case


@pytest.mark.parametrize("deal", HANDS)
def test_the_solver_agrees_with_brute_force_on_classic_phases(deal):
    rng = Random(1)
    for phase in CLASSIC * 15:
        check_against_brute_force(deal(rng), phase)


@pytest.mark.parametrize("deal", HANDS)
def test_the_solver_agrees_with_brute_force_on_custom_phases(deal):
    rng = Random(2)
    for _ in range(200):
        check_against_brute_force(deal(rng, rng.choice((0, 3, 7, 10, 11, 11))), random_phase(rng))


@pytest.mark.parametrize(
    ("cards", "phase", "missing"),
    [
        ("", "set 3 + run 4", 7),
        ("S S S S", "set 2", 2),
        ("W W W W W W W W", "set 3 + set 3", 2),
        ("R5 B5 W W W W", "set 3 + set 3", 0),
        ("R5 B5 G5 R6 R7 R8", "set 3 + run 4", 1),
        ("R5 B5 B6 R1 R9", "run 2 + color 3", 0),
        ("R11 R12 R1 R2", "run 4", 2),
        ("R3 R3 R3 R3", "color 4", 0),
    ],
)
def test_cards_missing_on_telling_hands(cards, phase, missing):
    assert cards_missing(parse_cards(cards), parse_phase(phase)) == missing


@pytest.mark.parametrize(
    ("cards", "phase"),
    [("R4 R4 B4 B4 G4 R9 B9", "set 3 + set 2"), ("G1 G2 G3 G5 G5 G7 G8 G9 G12", "color 7")],
)
def test_holding_more_than_a_group_needs_is_no_obstacle(cards, phase):
    assert find_lay_down(parse_cards(cards), parse_phase(phase))


@pytest.mark.parametrize("phase", ["even-odd 8 + color run 2", "run 6 + color 4", "set 10"])
def test_even_the_whole_deck_can_be_solved(phase):
    assert lay_down(find_lay_down(DECK, parse_phase(phase)), parse_phase(phase))


@pytest.mark.parametrize(
    ("cards", "phase", "helpful"),
    [
        ("R4 R4 B9", "set 3", "B4 Y4 G4 W"),
        ("R4 R5 B6", "color run 3", "R3 R6 W"),
        ("R4 B4", "set 2", ""),
    ],
)
def test_helpful_cards_are_those_still_in_the_deck_that_bring_the_phase_closer(
    cards, phase, helpful
):
    assert format_cards(helpful_cards(parse_cards(cards), parse_phase(phase))) == helpful


def test_another_wild_does_not_help_a_group_that_lacks_a_number_card():
    assert WILD not in helpful_cards([WILD, WILD], parse_phase("set 2"))


def test_the_solver_agrees_with_brute_force_on_hands_that_need_two_decks():
    rng = Random(3)
    for _ in range(100):
        faces = [*rng.sample(DECK, 3), WILD]
        cards = rng.sample([card for card in DECK * 2 if card in faces], 11)
        check_against_brute_force(cards, random_phase(rng))


def test_a_second_deck_has_more_cards_that_help():
    sevens, phase = parse_cards("R7 R7 B7 B7 Y7 Y7 G7 G7"), parse_phase("set 9")
    assert format_cards(helpful_cards(sevens, phase)) == "W"
    assert format_cards(helpful_cards(sevens, phase, DECK * 2)) == "R7 B7 Y7 G7 W"
