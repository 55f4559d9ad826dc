from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from scorekeeper.rules import RuleError
from scorekeeper.rules.entries import SAT_OUT
from scorekeeper.rules.sheet import Entry, edits, new_sheet
from scorekeeper.rules.sheet.rotation import dealers, dealt_in
from scorekeeper.rules.standings import Status, standings
from scorekeeper.rules.variants import Advance, Variant
from tests.support.sheets import NAMES, column, played, random_hand, sheet_of, sheets

OUT, MISSED = Entry(0, True), Entry(50)
randoms = st.randoms(use_true_random=True)


def inserted(sheet, rng):
    hand = rng.randint(1, sheet.open_hand)
    entries = random_hand(rng, sheet, hand)
    # In any order, someone who has made every phase has none left to make.
    entries = {p: e if standings(sheet).of(p).needs else MISSED for p, e in entries.items()}
    made_later = any(e.step in edits.steps_made(sheet, p, apart_from=0) for p, e in entries.items())
    assume(len(entries) > 1 and not made_later)
    return hand, entries, edits.insert_hand(sheet, hand, entries)


def tables(sheet):
    """Each hand with who was seated and who played, and no hand numbers."""
    return [
        (entries, [(who.seated(hand), who.plays(hand)) for who in sheet.players])
        for hand, entries in enumerate([*sheet.hands, {}, {}], 1)
    ]


@settings(max_examples=200)
@given(sheets(), randoms)
def test_deleting_an_inserted_hand_gives_back_the_sheet(sheet, rng):
    sheet = replace(sheet, tie_break_winner=None)
    hand, _, longer = inserted(sheet, rng)
    assert edits.delete_hand(longer, hand) == sheet


@settings(max_examples=200)
@given(sheets(), randoms)
def test_an_inserted_hand_is_played_by_those_entered_and_changes_no_other(sheet, rng):
    hand, entries, longer = inserted(sheet, rng)
    assert dealt_in(longer, hand) == list(entries)
    others = tables(longer)
    assert others.pop(hand - 1)[0] == entries
    assert others == tables(sheet)
    assert dealers(longer, hand - 1) == dealers(sheet, hand - 1)


@settings(max_examples=200)
@given(sheets(), randoms)
def test_any_hand_can_be_deleted_and_the_totals_are_those_of_the_rest(sheet, rng):
    assume(sheet.hands)
    hand = rng.randint(1, len(sheet.hands))
    shorter, rest = edits.delete_hand(sheet, hand), tables(sheet)
    del rest[hand - 1]
    assert tables(shorter) == rest
    totals = [who.start_points for who in sheet.players]
    for entries, now in rest[: standings(shorter).hands_counted]:
        highest = max(entry.points for entry in entries.values())
        for player, (seated, _) in enumerate(now):
            entry = entries.get(player, SAT_OUT)
            pays = seated and entry.sat_out and sheet.variant.advance is Advance.EVERY_HAND
            totals[player] += highest if pays else entry.points
    assert column(shorter, "points") == [totals[player] for player in sheet.seats]


EVENING = [
    lambda sheet: played(sheet, "m0 x50 x55"),
    lambda sheet: played(sheet, "x60 m0 m5"),
    lambda sheet: edits.join(sheet, "Di", 1, 60),
    lambda sheet: played(sheet, "m0 m5 x65 x70"),
    lambda sheet: edits.sit_out(sheet, 1),
    lambda sheet: played(sheet, "x75 - m0 m10"),
    lambda sheet: edits.come_back(sheet, 1),
    lambda sheet: edits.leave(sheet, 0),
    lambda sheet: played(sheet, "- m0 x80 x85"),
    lambda sheet: played(sheet, "- x90 m0 m15"),
    lambda sheet: played(sheet, "- m0 - -"),
]


def evening(steps):
    sheet = new_sheet(NAMES[:3], Variant(), dealer=2)
    for step in steps:
        sheet = step(sheet)
    return sheet


HANDS = {1: 0, 2: 1, 3: 3, 4: 5, 5: 8, 6: 9}


@pytest.mark.parametrize(("hand", "place"), HANDS.items())
def test_a_hand_entered_twice_is_put_right_by_deleting_either(hand, place):
    twice = evening(EVENING[: place + 1] + EVENING[place:])
    assert edits.delete_hand(twice, hand) == edits.delete_hand(twice, hand + 1) == evening(EVENING)


@pytest.mark.parametrize(("hand", "place"), HANDS.items())
def test_a_forgotten_hand_is_put_right_by_inserting_it(hand, place):
    right, forgotten = evening(EVENING), evening(EVENING[:place] + EVENING[place + 1 :])
    entries = {player: line.entry for player, line in standings(right).lines[hand - 1].items()}
    assert standings(edits.insert_hand(forgotten, hand, entries)) == standings(right)


def test_a_chosen_dealer_stays_with_their_hand():
    sheet = edits.choose_dealer(sheet_of("m0 x50 x50", "m0 x50 x50"), 0)
    assert standings(edits.delete_hand(sheet, 1)).dealer == 0
    assert dealers(edits.insert_hand(sheet, 3, sheet.hands[0]), 4) == [0, 1, 2, 0]
    assert dealers(edits.insert_hand(sheet, 1, sheet.hands[0]), 4) == [0, 1, 2, 0]


def test_the_deal_steps_on_with_a_hand_inserted_after_its_dealer_left():
    sheet = played(edits.leave(sheet_of(players=4), 0, dealt=True), "- m0 x50 x50")
    assert dealers(edits.insert_hand(sheet, 2, sheet.hands[0]), 3) == [0, 1, 2]


def test_a_hand_can_reopen_a_game_or_end_it_sooner():
    over = sheet_of("m0 x50", "m0 x50", phases=(1, 2))
    assert standings(edits.delete_hand(over, 1)).status is Status.PLAYING
    now = standings(edits.insert_hand(over, 1, {0: OUT, 1: MISSED}))
    assert (now.winner, now.hands_counted) == (0, 2)


def test_a_tie_break_stands_only_for_those_who_played_it():
    sheet = sheet_of("x50 x50 x55", "m0 m0 m0", phases=(1,))
    sheet = edits.break_tie(sheet, 1)
    assert standings(edits.insert_hand(sheet, 1, dict.fromkeys(range(3), MISSED))).winner == 1
    assert standings(edits.delete_hand(sheet, 1)).tied == (0, 1, 2)


def test_an_inserted_hand_cannot_repeat_a_phase_made_later_in_any_order():
    sheet = sheet_of("m0@3 x50", advance=Advance.ANY_ORDER)
    with pytest.raises(RuleError, match="already made"):
        edits.insert_hand(sheet, 1, sheet.hands[0])


@given(sheets(), st.randoms(use_true_random=True))
def test_a_deleted_hand_is_put_back_with_its_dealer_its_breaks_and_the_tie_break(sheet, rng):
    assume(sheet.hands)
    hand = rng.randint(1, len(sheet.hands))
    since = edits.rename(edits.delete_hand(sheet, hand), 0, "Max")
    assert edits.put_back(since, hand, sheet) == edits.rename(sheet, 0, "Max")
