"""Who can win, beside a trial of every way in which the last hand can end."""

from functools import cache
from itertools import product
from random import Random

import pytest

from scorekeeper.rules import parse_phase
from scorekeeper.rules.sheet import Adjustment, edits
from scorekeeper.rules.standings import standings
from scorekeeper.rules.story.stakes import stakes
from scorekeeper.rules.variants import Box
from tests.support.sheets import sheet_of

LAST_PHASES = [parse_phase(text) for text in ("set 5 + set 3", "run 9", "run 10")]


def cards_of(variant):
    """The costs of a Wild and a Skip, and how many there are. Other cards never run out here."""
    skips = 2 if variant.box is Box.MASTERS else 4
    return variant.wild_points, variant.skip_points, 8 * variant.decks, skips * variant.decks


@cache
def scores(cards, sizes):
    """What a hand of any of these sizes can cost, by the Wilds and Skips in it."""
    wild, skip, wilds, skips = cards
    return {
        (w, s): {
            w * wild + s * skip + 5 * (held - w - s + tens)
            for held in sizes
            for tens in range(held - w - s + 1)
        }
        for w, s in product(range(wilds + 1), range(skips + 1))
    }


@cache
def endings(cards, sizes, holders):
    """What one or two players can be left holding."""
    found = set()
    for hands in product(scores(cards, sizes).items(), repeat=holders):
        wilds, skips = map(sum, zip(*(used for used, _ in hands), strict=True))
        if wilds <= cards[2] and skips <= cards[3]:
            found.update(product(*(points for _, points in hands)))
    return found


def last_hand(rng, players, advance):
    sheet = sheet_of(
        players=players,
        phases=(rng.choice(LAST_PHASES),),
        advance=advance,
        out_bonus=rng.choice((0, 7, 50)),
        decks=rng.choice((1, 2)),
        box=rng.choice((Box.CLASSIC, Box.MASTERS)),
        **rng.choice(({}, {"wild_points": 50, "skip_points": 5})),
    )
    spread = rng.choice((12, 60, 130, 300))
    for player in sheet.seats:
        sheet = edits.adjust(sheet, 1, player, Adjustment(rng.randint(-spread, spread)))
    return sheet


def can_end_lowest(sheet):
    variant, playing = sheet.variant, sheet.awaited(1)
    totals = [standing.points for standing in standings(sheet).players]
    sizes = (*range(1, 11 - variant.phase(0).size), 10)
    found = set()
    for out, held in product(playing, endings(cards_of(variant), sizes, len(playing) - 1)):
        added = dict(zip([p for p in playing if p != out], held, strict=True))
        added[out] = -variant.out_bonus
        after = [total + added.get(p, max(held)) for p, total in enumerate(totals)]
        found.update(p for p, total in enumerate(after) if total == min(after))
    return found


def contenders(sheet):
    return {standing.player for standing in stakes(sheet, standings(sheet)).contenders}


@pytest.mark.parametrize(("dealt_in", "away", "trials"), [(2, 0, 150), (2, 2, 150), (3, 0, 20)])
def test_in_the_last_of_a_fixed_number_of_hands(dealt_in, away, trials):
    for seed in range(trials):
        sheet = last_hand(Random(seed), dealt_in + away, "every_hand")
        for player in range(away):
            sheet = edits.sit_out(sheet, player)
        assert contenders(sheet) == can_end_lowest(sheet), seed


@pytest.mark.parametrize("advance", ["when_made", "any_order"])
def test_a_lead_is_safe_when_no_ending_takes_it_from_a_leader_who_finishes(advance):
    for seed in range(200):
        sheet = last_hand(Random(seed), 2, advance)
        variant, found = sheet.variant, stakes(sheet, standings(sheet))
        left = endings(cards_of(variant), tuple(range(1, 11 - variant.phase(0).size)), 1)
        # Both have finished, and either of them went out.
        swings = [sign * (held + variant.out_bonus) for (held,) in left for sign in (1, -1)]
        assert found.safe == all(swing < found.lead for swing in [0, *swings]), seed
        assert contenders(sheet) == {0, 1}


def test_the_master_box_rules_out_no_catching_up():
    sheet = sheet_of("m0 x400", phases=2, advance="every_hand", box=Box.MASTER)
    assert contenders(sheet) == {0, 1}
    sheet = sheet_of("m0 m200", phases=2, box=Box.MASTER)
    assert not stakes(sheet, standings(sheet)).safe


def test_being_moved_on_reaches_the_last_phase_but_never_finishes_it():
    assert contenders(sheet_of("m0 x50", phases=2, move_on_after=1)) == {0, 1}
    assert contenders(sheet_of("m0 x50", phases=2, move_on_after=2)) == {0}


def test_someone_who_joins_after_the_last_hand_cannot_win_it():
    sheet = sheet_of("m0 m20", phases=2, advance="every_hand")
    assert contenders(edits.join(sheet, "Cy", 0, -100, hand=3)) == {0, 1}
