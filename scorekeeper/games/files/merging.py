"""Opening games from files in a book: each is added, brought up to date, asked about or known."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.rules.errors import RuleError
from scorekeeper.store.models import BookRow, GameRow, db

from ..core.books import book_of
from ..core.errors import GoneError, changed_meanwhile
from ..core.game import Role
from ..core.tokens import digest
from ..digital.playing import resume
from . import updating
from .bulk import NewGame, add_games, batches
from .comparing import Verdict, compared
from .copies import Copy, copies_where
from .game_file import GameFile
from .import_export import Arrival


class Fate(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    KNOWN = "known"
    ASKED = "asked"
    REMOVED = "removed"


class Merged(NamedTuple):
    fate: Fate
    address: str


def open_file(file: GameFile, device: str, keeper: Role) -> Merged:
    """`keeper` is the least role whose game a file may change. Others get a copy of their own.

    Choosing one game's file is asking for it, so it opens even if it was removed here.
    """
    arrival = Arrival(file)
    arrival.check()
    copies = copies_where(GameRow.uid == arrival.uid, device)
    if merged := _meet(arrival, [copy for copy in copies if not copy.removed], keeper):
        return merged
    game = arrival.as_new(_origin(_book_key(device), arrival, copies))._replace(in_use=True)
    [address] = add_games(device, [game])
    if game.seat_plan:
        resume(address)
    return Merged(Fate.ADDED, address)


def merge(files: Sequence[GameFile], device: str, keeper: Role) -> Iterator[Merged | RuleError]:
    """What became of each, in order. A fault in one game keeps no other out."""
    book = _book_key(device)
    for arrivals in _without_twins(files):
        copies = defaultdict(list)
        for copy in copies_where(GameRow.uid.in_([each.uid for each in arrivals]), device):
            copies[copy.row.uid].append(copy)
        met = [_meet_in_bulk(each, copies[each.uid], keeper, book) for each in arrivals]
        added = iter(add_games(device, [each for each in met if isinstance(each, NewGame)]))
        for each in met:
            yield Merged(Fate.ADDED, next(added)) if isinstance(each, NewGame) else each


def _without_twins(files: Sequence[GameFile]) -> Iterator[list[Arrival]]:
    """Batches in which no game comes twice, so that a second copy finds the first."""
    for batch in batches(files):
        run: dict[str, Arrival] = {}
        for arrival in map(Arrival, batch):
            if arrival.uid in run:
                yield list(run.values())
                run = {}
            run[arrival.uid] = arrival
        yield list(run.values())


def _meet_in_bulk(
    arrival: Arrival, copies: list[Copy], keeper: Role, book: str
) -> Merged | NewGame | RuleError:
    listed = [copy for copy in copies if not copy.removed]
    removed = [copy for copy in copies if copy.removed]
    try:
        if removed and all(compared(arrival, copy) is Verdict.DIVERGED for copy in listed):
            for copy in removed:
                # An erased copy has no marks left to compare.
                if not listed or (copy.marks and compared(arrival, copy) is not Verdict.DIVERGED):
                    return Merged(Fate.REMOVED, copy.row.address)
        return _meet(arrival, listed, keeper) or arrival.as_new(_origin(book, arrival, copies))
    except GoneError:
        return changed_meanwhile()
    except RuleError as error:
        return error


def _meet(arrival: Arrival, listed: list[Copy], keeper: Role) -> Merged | None:
    """None if it is to be added."""
    verdicts = [(copy, compared(arrival, copy)) for copy in listed if not copy.shut_out]
    for copy, verdict in verdicts:
        if verdict is Verdict.KNOWN:
            return Merged(Fate.KNOWN, copy.row.address)
    own = [(copy, verdict) for copy, verdict in verdicts if copy.row.role >= keeper]
    later = next((copy for copy, verdict in own if verdict is Verdict.LATER), None)
    if not own or (arrival.beside and later is None):
        return None
    arrival.check()
    if later and updating.fits(arrival, later) and not updating.drops_a_hand(arrival, later):
        changed = updating.take(arrival, later)
        return Merged(Fate.UPDATED if changed else Fate.KNOWN, later.row.address)
    nearest = later or max(
        (copy for copy, _verdict in own), key=lambda copy: len({*copy.marks} & {*arrival.marks})
    )
    updating.offer(arrival, nearest)
    return Merged(Fate.ASKED, nearest.row.address)


def _book_key(device: str) -> str:
    """Not its id, which SQLite gives out again."""
    token = db.session.get_one(BookRow, book_of(device)).token
    db.session.commit()
    return token


def _origin(book: str, arrival: Arrival, copies: list[Copy]) -> str:
    """Two requests that race make one game."""
    return digest(book, arrival.uid, arrival.marks[-1], [copy.row.address for copy in copies])
