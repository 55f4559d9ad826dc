"""Who can win the hand that is being played, and what decides it between them."""

from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from ..cards import HAND_SIZE
from ..entries import WENT_OUT
from ..sheet import Sheet
from ..sheet.scores import MAX_POINTS, card_costs, possible_points
from ..standings import Standing, Standings, Status
from ..variants import Variant

# Every card costs a multiple of this.
_STEP = 5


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
    """Under `every_hand`. Drawing level is enough, since a tie-break follows.

    Several rivals are taken to share out the dearest cards in whatever way suits, so nobody who
    can win is ever left out.
    """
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
    to_hold = [ceil((gap + best) / _STEP) * _STEP for gap in to_hold]
    # What the dearest card costs, then the dearest two, and so on through the deck.
    most = list(accumulate(card_costs(variant)))
    return all(
        needed <= most[min(hands * HAND_SIZE, len(most)) - 1]
        for hands, needed in enumerate(accumulate(to_hold), 1)
    )
