"""Writing on a game's score sheet: entries, other edits, and undo."""

from collections.abc import Callable, Mapping

from ..rules import changes, edits
from ..rules.changes import Cell, cells_of, changes_between
from ..rules.doubts import Doubt, doubts
from ..rules.sheet import SAT_OUT, Entry, Sheet
from ..rules.standings import standings
from .errors import changed_meanwhile
from .events import Event, Kind
from .game import Game, Phone
from .writing import Writer, writing

Entries = Mapping[int, Entry | None]


class DisagreementError(Exception):
    """Another phone got there first, with something else."""

    def __init__(self, earlier: Entries) -> None:
        self.earlier = earlier


class DoubtError(Exception):
    def __init__(self, found: Mapping[int, Doubt]) -> None:
        self.found = found


def enter(
    game: Game,
    phone: Phone,
    command: str,
    hand: int,
    entries: Entries,
    expected: Entries,
    sure: bool = False,
) -> Game:
    """Set players' entries for a hand, replacing only what the sender `expected` to be there."""
    with writing(game.address, command) as writer:
        before = writer.game.sheet
        current = {p: _entry_now(before, hand, p, expected.get(p)) for p in entries}
        if not writer.repeated and current != entries:
            if earlier := {
                player: entry
                for player, entry in current.items()
                if entry not in (expected.get(player), entries[player])
            }:
                raise DisagreementError(earlier)
            after = edits.enter(before, hand, entries)
            changed = [player for player in entries if entries[player] != current[player]]
            if not sure and (found := doubts(after, standings(after), hand, changed)):
                raise DoubtError(found)
            writer.write_sheet(_kind_of_entry(before, after, hand), after, phone.player)
    return writer.game


def _entry_now(sheet: Sheet, hand: int, player: int, expected: Entry | None) -> Entry | None:
    """A hand missed during a break has no entry, but the sheet shows it as sat out."""
    missed = expected == SAT_OUT and player in sheet.seats and sheet.players[player].away(hand)
    return sheet.entry(hand, player) or (SAT_OUT if missed else None)


def _kind_of_entry(before: Sheet, after: Sheet, hand: int) -> Kind:
    if hand < before.open_hand:
        return Kind.CORRECTION if hand < after.open_hand else Kind.TAKE_BACK
    return Kind.HAND if hand < after.open_hand else Kind.ENTRY


def edit(
    game: Game, phone: Phone, command: str, seen: int, kind: Kind, change: Callable[[Sheet], Sheet]
) -> None:
    """Make any other edit, unless it would replace something written after event `seen`."""
    with writing(game.address, command) as writer:
        if not writer.repeated:
            _write_unless_stale(writer, phone, seen, kind, change(writer.game.sheet))


def take_back(sheet: Sheet, hand: int) -> Sheet:
    return edits.enter(sheet, hand, dict.fromkeys(sheet.seats))


def undo(game: Game, phone: Phone, command: str, seen: int, seq: int) -> None:
    with writing(game.address, command) as writer:
        if writer.repeated:
            return
        sheet = writer.game.sheet
        event = next((e for e in writer.game.log.events if e.seq == seq), None)
        if event is None or not can_undo(writer.game, event):
            raise changed_meanwhile()
        if event.kind is Kind.HAND and event.hand:
            # To the table, the thing just done is the whole hand and not its last tap.
            kind, restored = Kind.TAKE_BACK, take_back(sheet, event.hand)
        else:
            kind = Kind.REDO if event.kind in (Kind.UNDO, Kind.TAKE_BACK) else Kind.UNDO
            restored = changes.undo(sheet, event.changes)
        _write_unless_stale(writer, phone, seen, kind, restored)


def can_undo(game: Game, event: Event) -> bool:
    if game.digital or event.kind is Kind.START:
        return False
    if event.kind is Kind.HAND and event.hand != len(game.sheet.hands):
        return False
    return all(game.log.cells.get(change.cell) == change.after for change in event.changes)


def _write_unless_stale(writer: Writer, phone: Phone, seen: int, kind: Kind, sheet: Sheet) -> None:
    log = writer.game.log
    replaced: set[Cell] = {c.cell for c in changes_between(log.cells, cells_of(sheet))}
    if replaced & log.changed_since(seen):
        raise changed_meanwhile()
    writer.write_sheet(kind, sheet, phone.player)
