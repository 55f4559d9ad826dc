"""Judging a hand that does not hold its phase yet.

A *plan* picks a target for each group, such as "7s and a run from 3 to 6". Its chance depends on
the places that are still empty and on how many unseen cards could fill them. A hand is worth about
as much as its best plans together, so it gains from keeping several alive.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import exp, log
from operator import itemgetter
from typing import NamedTuple

from scorekeeper.rules.cards import HIGHEST, WILD, Card
from scorekeeper.rules.melds import faces
from scorekeeper.rules.phases import Group, Phase
from scorekeeper.rules.solver.search import narrow_first
from scorekeeper.rules.solver.targets import Target, targets

_BEAM = 12  # part-plans kept after each group but the last
_MOST_PLANS = 24
_SHARPNESS = 4  # how far the best plan outweighs the rest
_HAND_ENDS = 25  # the end of the hand comes as fast as one of this many unseen cards
_WILDS = 4  # fewer than the deck has, because nobody discards one
_DEAR_SUPPLY = 1.2  # cards that cost 10 are discarded more often
NEAR = 0.3  # what is left of a card's worth for each gap between it and a run

Faces = frozenset[Card]


class _Aim(NamedTuple):
    needs: Target
    beyond: tuple[tuple[Faces, ...], ...]  # outward from each end of a run; () for other kinds


class _Plan(NamedTuple):
    """Cards are bits, by their place in the hand."""

    empty: int
    free: int
    aims: tuple[_Aim, ...]
    filled: tuple[tuple[Faces, int, int], ...]  # for each need: its faces, cards, empty places


def worth_without(
    hand: Sequence[Card], phase: Phase, unseen: Sequence[int], hit_worth: float
) -> list[float]:
    """For each card but a Wild, how good the hand is without it, as the log of a chance.

    `hit_worth` is added for each card that a plan could hit on its own groups once laid down.
    """
    bits = [(card, 1 << place) for place, card in enumerate(hand) if card.number]

    @cache
    def held(wanted: Faces) -> int:
        return sum([bit for card, bit in bits if card in wanted])

    @cache
    def supply(wanted: Faces) -> int:
        return round(sum([unseen[c] * (_DEAR_SUPPLY if c.points > 5 else 1) for c in wanted]))

    wilds = hand.count(WILD)
    totals = [0.0] * len(hand)
    for plan in _plans(phase, held, len(hand)):
        gaps: dict[Faces, int] = {}
        for wanted, _, empty in plan.filled:
            if empty:
                gaps[wanted] = gaps.get(wanted, 0) + empty
        hits, hits_lost = _hits_to_come(plan, held)
        bonus = exp(_SHARPNESS * hit_worth * hits)
        whole = bonus * _weight(gaps, supply, plan.empty - wilds)
        weights = {bit: whole * exp(-_SHARPNESS * hit_worth * n) for bit, n in hits_lost.items()}
        for wanted, used, _ in plan.filled:
            if spare := held(wanted) & plan.free:
                weight = weights.get(spare & -spare, whole)
            elif used:
                wider = gaps | {wanted: gaps.get(wanted, 0) + 1}
                weight = bonus * _weight(wider, supply, plan.empty - wilds + 1)
            for bit in _bits(used):
                weights[bit] = weight
        totals = [total + weights.get(1 << place, whole) for place, total in enumerate(totals)]
    return [log(total) / _SHARPNESS for total in totals]


def _plans(phase: Phase, held: Callable[[Faces], int], size: int) -> list[_Plan]:
    """The fullest plans, and those one card behind them."""
    plans = [_Plan(0, (1 << size) - 1, (), ())]
    for group in sorted(phase.groups, key=narrow_first):
        aims = [(aim, [(f, held(f), n) for f, n in aim.needs]) for aim in _aims(group)]
        aims = [pair for pair in aims if any(mask for _, mask, _ in pair[1])] or aims[:1]
        options = []
        for plan in plans[:_BEAM]:
            for aim, needs in aims:
                empty = plan.empty
                for _, mask, places in needs:
                    if (short := places - (mask & plan.free).bit_count()) > 0:
                        empty += short
                options.append((empty, plan, aim, needs))
        options.sort(key=itemgetter(0))
        last = len(plans[0].aims) == len(phase.groups) - 1
        distinct: dict[tuple[int, ...], _Plan] = {}
        for empty, plan, aim, needs in options:
            if len(distinct) == _MOST_PLANS or (last and empty > options[0][0] + 1):
                break
            free, filled = plan.free, list(plan.filled)
            for wanted, mask, places in needs:
                cards = _bits(mask & free)[:places]
                free -= sum(cards)
                filled.append((wanted, sum(cards), places - len(cards)))
            chosen = (*plan.aims, aim)
            # Equal groups reach the same plan in either order.
            key = tuple(sorted(map(id, chosen)))
            distinct.setdefault(key, _Plan(empty, free, chosen, tuple(filled)))
        plans = list(distinct.values())
    return plans


def _hits_to_come(plan: _Plan, held: Callable[[Faces], int]) -> tuple[float, dict[int, float]]:
    """How many free cards would extend the plan's groups, and what the loss of each would cost."""
    hits, free = 0.0, plan.free
    lost: dict[int, float] = {}
    for aim in reversed(plan.aims):
        if not aim.beyond:
            extra = held(aim.needs[0].faces) & free
            lost |= dict.fromkeys(_bits(extra), 1)
            hits += extra.bit_count()
            free -= extra
        for outward in aim.beyond:
            share = 1.0
            for wanted in outward:
                if extra := held(wanted) & free:
                    hits += share
                    if extra.bit_count() == 1:
                        lost[extra] = share
                else:
                    share *= NEAR
    return hits, lost


def _weight(gaps: dict[Faces, int], supply: Callable[[Faces], int], missing: int) -> float:
    needs = tuple(sorted([(empty, supply(wanted)) for wanted, empty in gaps.items()]))
    return _chance(needs, missing) ** _SHARPNESS


@lru_cache(maxsize=1 << 15)
def _chance(needs: tuple[tuple[int, int], ...], missing: int) -> float:
    """The chance of getting the missing cards in time, from (empty places, unseen cards) pairs.

    It is a race: the next thing to happen is a useful card, a Wild, or the end of the hand.
    """
    if missing <= 0:
        return 1.0
    wins, runners = _WILDS * _chance(needs, missing - 1), _WILDS + _HAND_ENDS
    for index, (empty, unseen) in enumerate(needs):
        if unseen:
            rest = needs[:index] + needs[index + 1 :]
            if empty > 1:
                rest = tuple(sorted((*rest, (empty - 1, unseen - 1))))
            wins += unseen * _chance(rest, missing - 1)
            runners += unseen
    return wins / runners


@lru_cache(maxsize=1 << 11)
def _bits(mask: int) -> tuple[int, ...]:
    return tuple(1 << place for place in range(mask.bit_length()) if mask >> place & 1)


@lru_cache(maxsize=64)
def _aims(group: Group) -> tuple[_Aim, ...]:
    return tuple(
        _Aim(target, _beyond(target, group) if group.kind.is_run else ())
        for target in targets(group)
    )


def _beyond(run: Target, group: Group) -> tuple[tuple[Faces, ...], ...]:
    lowest = min(run[0].faces)
    color = lowest.color if group.kind.one_color else None
    sides = range(lowest.number - 1, 0, -1), range(lowest.number + group.size, HIGHEST + 1)
    return tuple(tuple(faces((number,), color, None) for number in side) for side in sides)
