"""Telling whether a file's copy of a game is earlier or later than a book's.

Scores alone cannot say: a hand that one copy lacks may be new there, or deleted here. So each edit
has a mark, and a file carries the marks of the versions that led to it.
"""

from dataclasses import replace
from enum import Enum, auto

from scorekeeper.rules.names import name_key
from scorekeeper.rules.sheet import PaperResult, Sheet
from scorekeeper.rules.sheet.changes import cells_of, changes_between

from .copies import Copy
from .earlier_copies import ever_was
from .file_sheet import file_of
from .import_export import Arrival, fingerprint


class Verdict(Enum):
    """Of the file's copy."""

    KNOWN = auto()
    LATER = auto()
    DIVERGED = auto()


def compared(arrival: Arrival, copy: Copy) -> Verdict:
    if arrival.marks[-1] in copy.marks:
        return Verdict.KNOWN
    if copy.marks[-1] in arrival.marks:
        # Where each copy has turned the other down, the file's did not go on from this one.
        since = arrival.marks[arrival.marks.index(copy.marks[-1]) + 1 :]
        return Verdict.LATER if set(copy.marks).isdisjoint(since) else Verdict.DIVERGED
    mine = file_of(copy.sheet)
    if mine == file_of(arrival.sheet):
        return Verdict.KNOWN
    if not set(copy.marks).isdisjoint(arrival.marks):
        return Verdict.DIVERGED
    # It was written by hand or by 0.1.0, or began as such a file, so there are only the scores.
    if ever_was(copy.log, arrival.sheet):
        return Verdict.KNOWN
    later = fingerprint(mine) in arrival.marks or _only_adds(arrival.sheet, copy)
    return Verdict.LATER if later else Verdict.DIVERGED


def _only_adds(sheet: Sheet, copy: Copy) -> bool:
    """Whether it is the copy played on, with nothing that the copy once had and took out."""
    changes = changes_between(copy.cells, cells_of(with_ids_of(copy.sheet, sheet)))
    return all(change.cell not in copy.cells for change in changes)


def with_ids_of(mine: Sheet, sheet: Sheet) -> Sheet:
    """A file numbers players by seat. Phones go by a player's id, so each person keeps theirs."""
    count = len(sheet.players)
    known = {name_key(player.name): n for n, player in enumerate(mine.players[:count])}
    ids = [known.get(name_key(player.name)) for player in sheet.players]
    # Whoever was renamed is most likely in the same seat.
    free = (n for n in dict.fromkeys([*mine.seats, *range(count)]) if n < count and n not in ids)
    new = [next(free) if n is None else n for n in ids]
    old = sorted(range(count), key=new.__getitem__)
    dealers = {hand: new[player] for hand, player in {1: 0, **sheet.dealers}.items()}
    if dealers[1] == 0 and mine.dealers.get(1) != 0:
        del dealers[1]
    paper, winner = sheet.paper, sheet.tie_break_winner
    return replace(
        sheet,
        players=tuple(sheet.players[player] for player in old),
        seats=tuple(new[player] for player in sheet.seats),
        hands=tuple({new[p]: entry for p, entry in hand.items()} for hand in sheet.hands),
        dealers=dealers,
        computers=tuple(sorted(new[player] for player in sheet.computers)),
        tie_break_winner=None if winner is None else new[winner],
        adjustments={
            hand: {new[p]: one for p, one in each.items()}
            for hand, each in sheet.adjustments.items()
        },
        paper=paper
        and PaperResult(
            tuple(paper.totals[player] for player in old),
            tuple(paper.last_steps[player] for player in old),
            None if paper.winner is None else new[paper.winner],
        ),
    )
