"""How the deal goes round the table."""

from collections.abc import Collection

from . import Sheet


def next_seat(sheet: Sheet, after: int, among: Collection[int]) -> int:
    """The first of `among` to the left of a player."""
    place = sheet.seats.index(after) + 1
    return next((p for p in sheet.seats[place:] + sheet.seats[:place] if p in among), after)


def dealt_in(sheet: Sheet, hand: int) -> list[int]:
    return [player for player in sheet.seats if sheet.players[player].plays(hand)]


def dealers(sheet: Sheet, last: int) -> list[int]:
    """Who deals each hand, from the first to this one."""
    found: list[int] = []
    for hand in range(1, last + 1):
        found.append(dealer_of(sheet, hand, found[-1] if found else None))
    return found


def dealer_of(sheet: Sheet, hand: int, previous: int | None) -> int:
    """Whoever was chosen, or else the next after the previous hand's dealer, if there is one.

    A chosen dealer who has gone passes the deal on, unless they dealt first. The next hand then
    has a chosen dealer too.
    """
    if hand not in sheet.dealers and previous is not None:
        # Nearly always the neighbor, which spares asking about everyone for every hand.
        neighbor = sheet.seats[(sheet.seats.index(previous) + 1) % len(sheet.seats)]
        if sheet.players[neighbor].plays(hand):
            return neighbor
        return next_seat(sheet, previous, dealt_in(sheet, hand))
    chosen = sheet.dealers.get(hand, 0)
    if sheet.players[chosen].plays(hand) or hand + 1 in sheet.dealers:
        return chosen
    return next_seat(sheet, chosen, dealt_in(sheet, hand))
