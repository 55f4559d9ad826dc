"""Which phones stand behind each entry, so that a phone takes back its own word and no other."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from scorekeeper.rules.sheet import Entry
from scorekeeper.rules.sheet.changes import Cell

from .events import Edit, SheetEvent

# Adding up takes less than this, and playing another hand takes more.
COUNTING_SECONDS = 120


class Claim(NamedTuple):
    """Where the log names no `phone`, it belongs to any phone that is `by` the same player."""

    entry: Entry
    phone: int | None
    by: int | None
    guessed: bool = False
    at: float | None = None
    # Made while no points were counted. On the sheet, a tick looks just like going out.
    ticked: bool = False

    def is_from(self, phone: int | None, by: int | None) -> bool:
        return self.by == by if self.phone is None else self.phone == phone

    def long_before(self, moment: float | None) -> bool:
        """Whether another hand could have been played in between."""
        return bool(self.at and moment and self.at < moment - COUNTING_SECONDS)


# By player, oldest first and one for each phone. The last is what the sheet shows.
HandClaims = Mapping[int, tuple[Claim, ...]]


def beneath_own(hand: HandClaims, phone: int, by: int | None) -> dict[int, Entry | None]:
    """For each player whom this phone entered, what is left if it takes that back."""
    left = {p: tuple(c for c in claims if not c.is_from(phone, by)) for p, claims in hand.items()}
    return {p: rest[-1].entry if rest else None for p, rest in left.items() if rest != hand[p]}


def overruled(hand: HandClaims, phone: int) -> dict[int, Claim]:
    """This phone's claims that another phone has since replaced."""
    return {
        player: claim
        for player, claims in hand.items()
        for claim in claims
        if claim.phone == phone and claim.entry != claims[-1].entry
    }


def has_a_tick(hand: HandClaims) -> bool:
    """Whether it shows an entry for which no phone has given points."""
    return any(
        claims and all(c.ticked for c in claims if c.entry == claims[-1].entry)
        for claims in hand.values()
    )


def guess_in_doubt(hand: HandClaims, phone: int) -> bool:
    """Whether all that a phone guessed was for this hand looks like a later hand's.

    It does where another phone entered something else, or entered the same much earlier.
    """
    own = [(c, claims) for claims in hand.values() for c in claims if c.phone == phone]
    return bool(own) and all(
        claim.guessed and any(c.entry != claim.entry or c.long_before(claim.at) for c in claims)
        for claim, claims in own
    )


def fold(hands: list[HandClaims], event: SheetEvent, cells: Mapping[Cell, Any]) -> None:
    """Bring `hands` up to an event, given the cells as it left them."""
    ticks = not cells[Cell("variant")].count_points
    if event.shift and event.shift.by < 0:
        del hands[event.shift.hand - 1]
    elif event.shift:
        number = event.shift.hand
        entries = {seat: cells.get(Cell("entry", number, seat)) for seat in cells[Cell("seats")]}
        claims = {p: (Claim(e, event.phone, event.by),) for p, e in entries.items() if e}
        hands.insert(number - 1, claims)
    elif said := event.said:
        for player, entry in said.entries.items():
            _put(hands, said.hand, player, entry, event, ticks)
    else:
        for (field, number, player), _before, entry in event.changes:
            if field == "entry" and entry:
                _put(hands, number, player, entry, event, ticks and event.kind is Edit.REDO)
            elif field == "entry":
                hands[number - 1] = {**hands[number - 1], player: ()}


def _put(
    hands: list[HandClaims],
    number: int,
    player: int,
    entry: Entry | None,
    event: SheetEvent,
    ticks: bool,
) -> None:
    hands += [{}] * (number - len(hands))
    claims = [c for c in hands[number - 1].get(player, ()) if not c.is_from(event.phone, event.by)]
    if entry:
        guessed, at = (event.said.guessed, event.said.at) if event.said else (False, None)
        ticked = ticks and not entry.points and not entry.sat_out
        claims.append(Claim(entry, event.phone, event.by, guessed, at, ticked))
    hands[number - 1] = {**hands[number - 1], player: tuple(claims)}
