"""Taking a hand out of a sheet or putting one in, with all that names a later hand by number.

A dealer whom the table chose stays with their hand. Otherwise the deal goes by the count of
hands, so it steps back with a deleted hand and on with an inserted one.
"""

from dataclasses import replace

from . import Adjustment, HandEntries, Player, Sheet, without_empty
from .rotation import dealers


def around(sheet: Sheet, hand: int) -> dict[int, bool]:
    """Who may have played a hand just before this one, and whether they are sure to have."""
    sides = (max(hand - 1, 1), hand)
    plays = {p: [sheet.players[p].plays(side) for side in sides] for p in sheet.seats}
    return {player: all(played) for player, played in plays.items() if any(played)}


def with_hand(sheet: Sheet, hand: int, entries: HandEntries) -> Sheet:
    """For someone who came or went just there, `entries` tells on which side of the new hand."""
    players = []
    for player, who in enumerate(sheet.players):
        as_before = who.plays(hand - 1) == (player in entries) != who.plays(hand)
        players.append(_moved(who, hand if as_before and hand > 1 else hand + 1, 1))
    # Whoever was to deal first did, and so did whoever followed a dealer who went after dealing.
    stays = hand == 1 or not sheet.players[dealers(sheet, hand - 1)[-1]].plays(hand - 1)
    return replace(
        sheet,
        players=tuple(players),
        hands=(*sheet.hands[: hand - 1], dict(entries), *sheet.hands[hand - 1 :]),
        dealers={n + (n >= hand + stays): dealer for n, dealer in sheet.dealers.items()},
        adjustments={n + (n >= max(hand, 2)): each for n, each in sheet.adjustments.items()},
    )


def without_hand(sheet: Sheet, hand: int) -> Sheet:
    """The adjustments on either side of the hand become one."""
    adjustments: dict[int, dict[int, Adjustment]] = {}
    for number, before_hand in sorted(sheet.adjustments.items()):
        merged = adjustments.setdefault(number - (number > hand), {})
        for player, adjustment in before_hand.items():
            merged[player] = merged.get(player, Adjustment()).then(adjustment)
    return replace(
        sheet,
        players=tuple(_moved(who, hand + 1, -1) for who in sheet.players),
        hands=(*sheet.hands[: hand - 1], *sheet.hands[hand:]),
        # This hand's chosen dealer passes to the next, unless that has its own.
        dealers={n - (n > hand): dealer for n, dealer in sorted(sheet.dealers.items())},
        adjustments=without_empty(adjustments),
    )


def with_deleted_hand(sheet: Sheet, hand: int, was: Sheet) -> Sheet:
    """Deleting a hand from `was` joined what lay on either side. Part what is unchanged since."""
    shorter, longer = without_hand(was, hand), with_hand(sheet, hand, was.hands[hand - 1])
    players = list(longer.players)
    for player, (then, now) in enumerate(zip(shorter.players, sheet.players, strict=False)):
        if (then.joined, then.left, then.breaks) == (now.joined, now.left, now.breaks):
            who = was.players[player]
            players[player] = replace(now, joined=who.joined, left=who.left, breaks=who.breaks)

    sides, chosen = (hand, hand + 1), longer.dealers
    if shorter.dealers.get(hand) == sheet.dealers.get(hand):
        chosen = {n: dealer for n, dealer in chosen.items() if n not in sides}
        chosen |= {n: dealer for n, dealer in was.dealers.items() if n in sides}

    unchanged = [p for p in sheet.seats if shorter.adjustment(hand, p) == sheet.adjustment(hand, p)]
    parted = {
        side: {
            **longer.adjustments.get(side, {}),
            **{player: was.adjustment(side, player) for player in unchanged},
        }
        for side in sides
    }
    adjustments = without_empty({**longer.adjustments, **parted})
    return replace(longer, players=tuple(players), dealers=chosen, adjustments=adjustments)


def _moved(who: Player, since: int, by: int) -> Player:
    def moved(hand: int) -> int:
        return hand + by if hand >= since else hand

    breaks = ((moved(first), back and moved(back)) for first, back in who.breaks)
    return replace(
        who,
        joined=moved(who.joined),
        left=who.left and moved(who.left),
        breaks=tuple((first, back) for first, back in breaks if first != back),
    )
