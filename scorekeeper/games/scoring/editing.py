"""Editing a game's score sheet, and undoing what was written on it."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.sheet import Adjustment, Sheet, changes, edits, lacks_points
from scorekeeper.rules.sheet.changes import HEADING_CELLS, Cell, cells_of, changes_between

from ..core.claims import beneath_own, has_a_tick
from ..core.deals import put_back
from ..core.errors import changed_meanwhile
from ..core.events import Edit, Said, SheetEvent, Shift, TableWas
from ..core.game import Game, Phone
from ..core.writing import Writer, writing
from .entering import kind_of, lost, terms_of

# Each is tried out before it is offered, which takes a pass over the sheet.
UNDOS_OFFERED = 20
_SCORES = ("entry", "adjustment", "player", "variant")
_OF_NO_HAND = ("variant", "ended_early", *HEADING_CELLS)


class Rewrite(NamedTuple):
    kind: Edit
    sheet: Sheet
    shift: Shift | None = None
    said: Said | None = None
    table: TableWas | None = None


def edit(
    game: Game,
    phone: Phone,
    command: str,
    seen: int,
    kind: Edit,
    change: Callable[[Sheet], Sheet],
    shift: Shift | None = None,
) -> None:
    """Make an edit, unless it would replace something written after event `seen`."""
    with writing(game.address, command) as writer:
        if not writer.repeated:
            before = writer.game.sheet
            after = change(before)
            _check_points_known(writer.game, after)
            deleted = (
                Said(shift.hand, before.hands[shift.hand - 1])
                if kind is Edit.DELETE_HAND and shift
                else None
            )
            _write_unless_stale(writer, phone, seen, Rewrite(kind, after, shift, deleted))


def _check_points_known(game: Game, after: Sheet) -> None:
    if after.variant.count_points and not game.sheet.variant.count_points:
        for number, claims in enumerate(game.log.claims, 1):
            if has_a_tick(claims):
                raise lacks_points(number)


def adjust(
    game: Game,
    phone: Phone,
    command: str,
    seen: int,
    player: int,
    adjustment: Adjustment,
    hand: int | None,
    check: Callable[[Game, int], None],
) -> None:
    """Add to what comes before the player's next hand, or correct what came before `hand`.

    `check` is asked under the lock, and can refuse that hand.
    """
    with writing(game.address, command) as writer:
        if writer.repeated:
            return
        sheet, log = writer.game.sheet, writer.game.log
        # It was agreed for the phase and the total that the screen showed.
        moved = seen < log.renumbered_at or lost(writer.game, seen)
        if moved or any(_bears_on(change.cell, player) for change in log.changes_since(seen)):
            raise changed_meanwhile()
        if hand is None:
            hand = edits.hand_to_adjust(sheet, player)
            adjustment = sheet.adjustment(hand, player).then(adjustment)
        elif not sheet.adjustment(hand, player):
            raise changed_meanwhile()
        check(writer.game, hand)
        writer.write_sheet(Edit.ADJUST, edits.adjust(sheet, hand, player, adjustment), phone)


def _bears_on(cell: Cell, player: int) -> bool:
    own = cell.player == player and cell.field in ("entry", "adjustment", "player")
    return own or cell.field == "variant"


def undo(game: Game, phone: Phone, command: str, seen: int, seq: int) -> None:
    with writing(game.address, command) as writer:
        if writer.repeated:
            return
        event = next((e for e in writer.game.log.events if e.seq == seq), None)
        if event is None or not _still_stands(writer.game, phone, event):
            raise changed_meanwhile()
        _write_unless_stale(writer, phone, seen, _undoing(writer.game, phone, event))


def take_back(game: Game, phone: Phone, command: str, seen: int, hand: int) -> None:
    with writing(game.address, command) as writer:
        if not writer.repeated:
            _write_unless_stale(writer, phone, seen, _taking_back(writer.game, phone, hand))


def can_take_back(game: Game, phone: Phone, hand: int) -> bool:
    own = beneath_own(game.log.claims_in(hand), phone.id, phone.player)
    shows = any(entry != game.sheet.entry(hand, player) for player, entry in own.items())
    return shows and hand == len(game.sheet.hands)


def can_undo(game: Game, phone: Phone, event: SheetEvent) -> bool:
    if _still_stands(game, phone, event):
        with suppress(RuleError):
            return event.enters_a_hand or bool(_undoing(game, phone, event))
    return False


def undoable(game: Game, phone: Phone) -> set[int]:
    """The seq of each of the latest edits that can be undone, apart from a hand's own taps."""
    edited = (event for event in reversed(game.log.events) if not event.enters_a_hand)
    standing = (event for event in edited if _still_stands(game, phone, event))
    return {e.seq for e in islice(standing, UNDOS_OFFERED) if can_undo(game, phone, e)}


def _still_stands(game: Game, phone: Phone, event: SheetEvent) -> bool:
    on_the_sheet = any(change.cell.field not in HEADING_CELLS for change in event.changes)
    if game.digital and (on_the_sheet or event.table):
        # Anything since may have been the next deal, which went by the sheet as it stood.
        adjusts = all(change.cell.field == "adjustment" for change in event.changes)
        return event.seq == game.seq and (adjusts or event.of_a_file)
    if event.kind is Edit.START:
        return False
    # A cell names a hand by its number, so across a renumbering it would be another hand's.
    numbered = any(change.cell.field not in _OF_NO_HAND for change in event.changes)
    if numbered and event.seq < game.log.renumbered_at:
        return False
    if event.enters_a_hand:
        return can_take_back(game, phone, event.hand or 0)
    if _had_other_terms(game, event):
        return False
    if event.shift:
        # A file may have brought the deleted hand back already.
        if any(later.of_a_file for later in game.log.since(event.seq)):
            return False
        return event.said is not None or event is game.log.events[-1]
    if event.said and event.takes_back and event.phone != phone.id:
        return False
    return all(game.log.cells.get(change.cell) == change.after for change in event.changes)


def _had_other_terms(game: Game, event: SheetEvent) -> bool:
    """Whether the entries that it replaced would say something else under today's rules."""
    if not any(change.cell.field == "entry" and change.before for change in event.changes):
        return False
    later = game.log.changes_since(event.seq)
    rules = [change.before for change in later if change.cell.field == "variant"]
    return bool(rules) and terms_of(rules[-1]) != terms_of(game.sheet.variant)


def _undoing(game: Game, phone: Phone, event: SheetEvent) -> Rewrite:
    if event.enters_a_hand:
        # To the table, the thing just done is the whole hand and not its last tap.
        return _taking_back(game, phone, event.hand or 0)
    later = {change.cell for change in game.log.changes_since(event.seq)}
    entered = any(cell.field == "entry" for cell in later)
    if event.of_a_file:
        back = Edit.BEFORE_FILE if event.kind is Edit.FROM_FILE else Edit.FROM_FILE
        return Rewrite(back, changes.undo(game.sheet, event.changes, entered), table=event.table)
    shift = event.shift and Shift(event.shift.hand, -event.shift.by)
    kind = Edit.REDO if event.takes_back else Edit.UNDO
    if event.shift and event.said and event is not game.log.events[-1]:
        # What has been written since goes by the new numbers, so it has to move back too.
        was = _sheet_before(game, event)
        return Rewrite(kind, edits.put_back(game.sheet, event.said.hand, was), shift)
    restored = changes.undo(game.sheet, event.changes, entered)
    _check_points_known(game, restored)
    if Cell("tie_break_winner") in later:
        # That tie-break was played for the tie as it stood after this edit.
        restored = edits.rescored(game.sheet, restored)
    return Rewrite(kind, restored, shift)


def _sheet_before(game: Game, event: SheetEvent) -> Sheet:
    cells = dict(game.log.cells)
    cells.update((change.cell, change.before) for change in game.log.changes_since(event.seq - 1))
    return changes.sheet_of(cells)


def _taking_back(game: Game, phone: Phone, hand: int) -> Rewrite:
    own = beneath_own(game.log.claims_in(hand), phone.id, phone.player)
    if game.digital or not own:
        raise changed_meanwhile()
    said, after = Said(hand, dict.fromkeys(own)), edits.enter(game.sheet, hand, own)
    return Rewrite(kind_of(said, game.sheet, after), after, said=said)


def _write_unless_stale(writer: Writer, phone: Phone, seen: int, edit: Rewrite) -> None:
    log = writer.game.log
    replaced = {change.cell for change in changes_between(log.cells, cells_of(edit.sheet))}
    missed = {change.cell for change in log.changes_since(seen)}
    if edit.kind is Edit.TIE_BREAK:
        # Any score that was changed meanwhile may have tied somebody who did not play it.
        replaced |= {cell for cell in missed if cell.field in _SCORES}
    renumbered = (edit.shift or edit.said) and seen < log.renumbered_at
    if replaced & missed or renumbered or lost(writer.game, seen):
        raise changed_meanwhile()
    table = put_back(writer, edit.table) if edit.table else None
    writer.write_sheet(edit.kind, edit.sheet, phone, shift=edit.shift, said=edit.said, table=table)
