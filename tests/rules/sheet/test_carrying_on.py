"""An entry reuses what its sheet had worked out. That must equal starting from nothing."""

from dataclasses import replace
from random import Random

import pytest

from scorekeeper.rules import RuleError
from scorekeeper.rules.sheet import Entry, edits, new_sheet
from scorekeeper.rules.sheet.changes import cells_of, changes_between, changes_from
from scorekeeper.rules.standings import standings
from tests.support.pencil import evening, mixed_rules


def taps(rng, sheet):
    """One entry at a time: mostly for the open hand, with corrections and some taken back."""
    for _ in range(8):
        hand = sheet.open_hand if rng.random() < 0.8 else rng.randint(1, sheet.open_hand)
        made = rng.random() < 0.5
        picks = made and sheet.variant.advance.any_order
        entry = Entry(
            rng.choice((0, 5, 50)), made, rng.choice(sheet.variant.steps) if picks else None
        )
        entries = {rng.choice(sheet.seats): entry if rng.random() < 0.85 else None}
        try:
            after = edits.enter(sheet, hand, entries)
        except RuleError:
            continue
        yield sheet, after
        sheet = after


@pytest.mark.parametrize("seed", range(12))
def test_each_tap_gives_what_a_fresh_look_at_the_whole_sheet_does(seed):
    rng = Random(seed)
    for _, sheet in evening(rng, mixed_rules(rng)):
        for before, after in taps(rng, sheet):
            after.check()
            assert standings(after) == standings(replace(after))
            assert standings(before) == standings(replace(before))
            assert changes_from(before, after) == changes_between(cells_of(before), cells_of(after))


def test_a_tap_does_not_count_the_earlier_hands_again():
    hand = {0: Entry(0, made=True), 1: Entry(50)}
    before = edits.enter(new_sheet(["Ana", "Ben"]), 1, hand)
    after = edits.enter(before, 2, hand)
    assert standings(after).lines[0] is standings(before).lines[0]
