"""Between the score sheet and the table: who is dealt in next, and what a finished hand scores."""

from .errors import RuleError
from .seating import Seat, Seating
from .sheet import MAX_HANDS, Entry, Sheet
from .sheet.edits import break_tie, enter
from .standings import Status, standings
from .table import Table
from .variants import Variant


def check_digital(variant: Variant) -> None:
    """Refuse rules that only real cards can be played by."""
    if variant.box.real_only:
        raise RuleError(
            "The Master and Masters boxes are for real cards only. The digital table has "
            "neither their special cards nor the save pile."
        )
    if variant.decks > 1:
        raise RuleError("Two decks are for real cards only. The digital table has one deck.")


def next_seating(sheet: Sheet) -> Seating | None:
    """The seating of the next hand or the tie-break, or None if the game is over."""
    now, variant = standings(sheet), sheet.variant
    if now.dealer is None:
        return None
    hand, tie_break = sheet.open_hand, now.status is Status.TIE_BREAK
    if tie_break:
        seats = [Seat(player, (variant.steps[-1],), now.of(player).rank) for player in now.tied]
    else:
        seats = [
            Seat(row.player, row.needs if row.step is None else (row.step,), row.rank)
            for row in now.players
            if sheet.players[row.player].plays(hand)
        ]
    return Seating(variant, tuple(seats), now.dealer, hand, tie_break)


def out_of_hands(sheet: Sheet) -> bool:
    """Whether the game needs another hand, and the sheet has no line for it."""
    return standings(sheet).status is Status.PLAYING and sheet.open_hand > MAX_HANDS


def hand_entries(table: Table) -> dict[int, Entry]:
    """What a scorekeeper would write down for each player of a finished hand."""
    if not table.over:
        raise RuleError("This hand is still being played.")
    variant = table.seating.variant
    return {
        seat.player: Entry(
            variant.cost(hand) if variant.count_points else 0,
            made=seat.made is not None,
            step=seat.made if variant.advance.any_order else None,
        )
        for seat, hand in zip(table.seats, table.hands, strict=True)
    }


def sheet_after(sheet: Sheet, table: Table) -> Sheet:
    """The sheet with a finished hand on it.

    A tie-break in which nobody went out leaves the sheet as it was, so it is dealt again.
    """
    entries = hand_entries(table)
    if table.seating.hand != sheet.open_hand:
        raise RuleError("Hand %(hand)s is not the one being played.", hand=table.seating.hand)
    if not table.seating.tie_break:
        return enter(sheet, table.seating.hand, entries)
    return sheet if table.went_out is None else break_tie(sheet, table.went_out)
