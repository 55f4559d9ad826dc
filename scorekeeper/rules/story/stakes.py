"""Who can win the hand that is being played, and what decides it between them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import ceil
from operator import mul, sub

from ..cards import HAND_SIZE
from ..entries import WENT_OUT
from ..sheet import Sheet
from ..sheet.scores import MAX_POINTS, card_costs, possible_points
from ..standings import Standing, Standings, Status
from ..variants import Variant

# What the number cards cost.
_LOW, _HIGH = 5, 10


@dataclass(frozen=True, slots=True)
class Stakes:
    """`contenders` come lowest total first, and `lead` is the first one's over the second.

    `safe` means that nobody can close that lead with the cards in play, as long as the leader
    finishes.
    """

    contenders: tuple[Standing, ...]
    lead: int
    safe: bool


def stakes(sheet: Sheet, standings: Standings) -> Stakes | None:
    """None unless this hand can end the game, and once its scores start to come in."""
    hand = sheet.open_hand
    on_last_phase = [
        s for s in standings.players if len(s.needs) == 1 and sheet.players[s.player].seated(hand)
    ]
    if not on_last_phase or standings.status is not Status.PLAYING:
        return None
    entries = sheet.hands[hand - 1] if hand <= len(sheet.hands) else {}
    if not all(entry.sat_out for entry in entries.values()):
        return None
    dealt_in = set(sheet.awaited(hand))
    variant = sheet.variant
    on_last_phase.sort(key=lambda standing: standing.points)
    by_points = variant.advance.by_points
    contenders = tuple(
        standing
        for standing in on_last_phase
        if (
            _can_end_lowest(standing, on_last_phase, dealt_in, variant)
            if by_points
            else standing.player in dealt_in
        )
    )
    if len(contenders) < 2:
        return Stakes(contenders, 0, safe=True) if contenders else None
    first, second = contenders[:2]
    lead = second.points - first.points
    worst = max(possible_points(variant.phase(first.needs[0]).size, variant))
    # With a phase of ten cards, to finish is to go out, so no rival gets the bonus.
    closable = worst and worst - variant.points_for(WENT_OUT)
    return Stakes(contenders, lead, safe=not by_points and lead > closable)


def _can_end_lowest(
    player: Standing, standings: list[Standing], dealt_in: set[int], variant: Variant
) -> bool:
    """Under `every_hand`. Drawing level is enough, since a tie-break follows."""
    best = variant.points_for(WENT_OUT)
    gaps = {
        other.player: player.points - other.points for other in standings if other is not player
    }
    to_hold = sorted((gap for other, gap in gaps.items() if other in dealt_in), reverse=True)
    if not to_hold:
        return player.player in dealt_in
    if player.player not in dealt_in:
        # They take the hand's highest score, so they gain on nobody, and lose to whoever is out.
        laid = variant.phase(player.needs[0]).size
        least = min((possible_points(laid, variant) | possible_points(0, variant)) - {0})
        return max(gaps.values()) <= 0 and to_hold[-1] <= best - least
    # One heavy hand also sinks everyone who sits out.
    to_hold[0] = max(gaps.values())
    if variant.box.own_deck:
        return to_hold[0] + best <= MAX_POINTS
    return _can_be_held(tuple(gap + best for gap in to_hold), card_costs(variant))


# Every phone at a table asks for this at the same moment.
@lru_cache(maxsize=256)
def _can_be_held(least: tuple[int, ...], costs: tuple[int, ...]) -> bool:
    """Whether the deck can give each of these totals, or more, to a hand of its own."""
    special = Counter(cost for cost in costs if cost > _HIGH)
    # For each count of special cards that can be left, the most high cards left with it.
    left = {tuple(special.values()): costs.count(_HIGH)}
    for total in least:
        after: dict[tuple[int, ...], int] = {}
        for (spare, highs), (taken, needed) in product(left.items(), _hands_of(total, special)):
            rest = tuple(map(sub, spare, taken))
            if min((*rest, highs - needed)) >= 0:
                after[rest] = max(after.get(rest, 0), highs - needed)
        left = after
    return bool(left)


def _hands_of(total: int, special: Counter[int]) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each way to hold this much with no special card to spare: those, and the high cards."""
    for taken in product(*(range(copies + 1) for copies in special.values())):
        room = HAND_SIZE - sum(taken)
        short = total - sum(map(mul, taken, special)) - room * _LOW
        highs = max(0, ceil(short / (_HIGH - _LOW)))
        spare = any(n and short + cost - _LOW <= 0 for n, cost in zip(taken, special, strict=True))
        if highs <= room and not spare:
            yield taken, highs
