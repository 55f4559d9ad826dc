"""Which phones stand behind each entry, so that a phone takes back its own word and no other."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..rules.changes import Cell
from ..rules.sheet import Entry
from .events import Event


class Claim(NamedTuple):
    """`phone` is None where the log does not say, and any phone may then take it back."""

    entry: Entry
    phone: int | None
    guessed: bool = False
    at: float | None = None


# By player, oldest first and one for each phone. The last is what the sheet shows.
HandClaims = Mapping[int, tuple[Claim, ...]]


def without_own(claims: tuple[Claim, ...], phone: int | None) -> tuple[Claim, ...]:
    owner = phone if any(claim.phone == phone for claim in claims) else None
    return tuple(claim for claim in claims if claim.phone != owner)


def beneath_own(hand: HandClaims, phone: int) -> dict[int, Entry | None]:
    """For each player whom this phone entered, what is left if it takes that back."""
    left = {player: without_own(claims, phone) for player, claims in hand.items()}
    return {p: rest[-1].entry if rest else None for p, rest in left.items() if rest != hand[p]}


def overruled(hand: HandClaims, phone: int) -> dict[int, Claim]:
    """This phone's claims that another phone has since replaced."""
    return {
        player: claim
        for player, claims in hand.items()
        for claim in claims
        if claim.phone == phone and claim.entry != claims[-1].entry
    }


def guess_in_doubt(hand: HandClaims, phone: int) -> bool:
    """Whether all that a phone guessed was for this hand, another phone entered too.

    That is how it looks when a phone took a later hand for this one.
    """
    own = [(c, claims) for claims in hand.values() for c in claims if c.phone == phone]
    return bool(own) and all(claim.guessed and len(claims) > 1 for claim, claims in own)


def fold(hands: list[HandClaims], event: Event, cells: Mapping[Cell, Any]) -> None:
    """Bring `hands` up to an event, given the cells as it left them."""
    if event.shift and event.shift.by < 0:
        del hands[event.shift.hand - 1]
    elif event.shift:
        number = event.shift.hand
        entries = {seat: cells.get(Cell("entry", number, seat)) for seat in cells[Cell("seats")]}
        hands.insert(number - 1, {p: (Claim(e, event.phone),) for p, e in entries.items() if e})
    elif said := event.said:
        for player, entry in said.entries.items():
            claim = Claim(entry, event.phone, said.guessed, said.at) if entry else None
            _put(hands, said.hand, player, claim, event.phone)
    else:
        for (field, number, player), _before, entry in event.changes:
            if field == "entry" and entry:
                _put(hands, number, player, Claim(entry, event.phone), event.phone)
            elif field == "entry":
                hands[number - 1] = {**hands[number - 1], player: ()}


def _put(
    hands: list[HandClaims], number: int, player: int, claim: Claim | None, phone: int | None
) -> None:
    hands += [{}] * (number - len(hands))
    claims = hands[number - 1].get(player, ())
    if claim:
        claims = (*(other for other in claims if other.phone != phone), claim)
    else:
        claims = without_own(claims, phone)
    hands[number - 1] = {**hands[number - 1], player: claims}
