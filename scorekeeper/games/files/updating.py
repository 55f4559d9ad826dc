"""Bringing a game up to date from a file, and asking first where the two went different ways."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.rules.digital import next_seating
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.sheet.changes import cells_of, changes_between
from scorekeeper.rules.standings import Standings, standings
from scorekeeper.store.models import GameRow

from ..core.deals import credit_computers, put_deals, table_now
from ..core.errors import changed_meanwhile
from ..core.events import Edit
from ..core.host import host
from ..core.tokens import digest
from ..core.writing import Writer, writing
from .bulk import add_games
from .comparing import with_ids_of
from .copies import COPIES, Copy, Meeting, copies_where, copy_at
from .game_file import GameFile
from .import_export import Arrival


class Question(NamedTuple):
    copy: Copy
    arrival: Arrival

    @property
    def standings(self) -> tuple[Standings, Standings]:
        return standings(self.copy.sheet), standings(self.arrival.sheet)

    @property
    def first_other_hand(self) -> int | None:
        mine = self.copy.sheet
        pairs = zip_longest(mine.hands, with_ids_of(mine, self.arrival.sheet).hands)
        return next((number for number, (a, b) in enumerate(pairs, 1) if a != b), None)

    @property
    def can_take(self) -> bool:
        return fits(self.arrival, self.copy)

    @property
    def drops_a_hand(self) -> bool:
        return drops_a_hand(self.arrival, self.copy)


def fits(arrival: Arrival, copy: Copy) -> bool:
    """A game stays real, digital or from paper, and a digital one keeps its seats."""
    if copy.seat_plan is None:
        return not arrival.file.digital and bool(arrival.file.paper) == bool(copy.sheet.paper)
    return arrival.file.digital is not None and len(arrival.file.players) == len(copy.sheet.players)


def drops_a_hand(arrival: Arrival, copy: Copy) -> bool:
    """Whether taking it would throw in a hand that somebody has begun to play."""
    if not copy.hand_in_play or not fits(arrival, copy) or _same_table(arrival, copy):
        return False
    return copy.a_person_has_moved


def _same_table(arrival: Arrival, copy: Copy) -> bool:
    same_next = next_seating(arrival.sheet) == next_seating(copy.sheet)
    return same_next and arrival.deals == copy.finished_deals


def take(arrival: Arrival, copy: Copy) -> bool:
    """Make the game what the file has, as one edit. Returns whether that changed its sheet."""
    # Moves are replayed before the lock is taken.
    deals, same_table = arrival.deals, copy.seat_plan is None or _same_table(arrival, copy)
    sheet: Sheet = arrival.sheet if copy.seat_plan else with_ids_of(copy.sheet, arrival.sheet)
    with writing(copy.row.address) as writer:
        _require_unchanged(writer, copy)
        table, before = None, writer.game.log
        if arrival.seat_plan and copy.seat_plan and not same_table:
            table = table_now(writer)
            put_deals(writer, copy.deals, deals)
            credit_computers(writer, copy.seat_plan.computers | arrival.seat_plan.computers)
        # The edit comes last, since a digital game can undo only its last event.
        edit = writer.game.seq + 2 if changes_between(before.cells, cells_of(sheet)) else None
        writer.append(COPIES, Meeting.TAKEN, {"marks": arrival.marks, "as": edit})
        writer.write_sheet(Edit.FROM_FILE, sheet, table=table)
    if writer.game.due_at:
        host().something_due()
    return writer.game.log is not before


def offer(arrival: Arrival, copy: Copy) -> None:
    """Keep the file's copy with the game until somebody answers."""
    if copy.offer is None or copy.offer.data["mark"] != arrival.marks[-1]:
        file = arrival.file.model_dump(mode="json", exclude_defaults=True)
        with writing(copy.row.address) as writer:
            writer.append(COPIES, Meeting.OFFERED, {"mark": arrival.marks[-1], "file": file})


def questions_about(game_ids: Sequence[int]) -> list[Question]:
    copies = copies_where(GameRow.id.in_(game_ids))
    return [Question(copy, _offered(copy)) for copy in copies if copy.offer]


def _offered(copy: Copy) -> Arrival:
    return Arrival(GameFile.model_validate(copy.offer.data["file"]))


def answer(address: str, device: str, seen: int, keep: str) -> None:
    """`keep` is "mine", "file" or "both", and `seen` the last seq shown. A repeat does nothing."""
    copy = copy_at(address)
    if copy.offer is None:
        return
    if seen < copy.offer.seq or (keep == "file" and seen != copy.row.seq):
        raise changed_meanwhile()
    arrival = _offered(copy)
    if keep == "file" and fits(arrival, copy):
        take(arrival, copy)
        return
    if keep not in ("mine", "both"):
        raise RuleError("Choose which copy to keep.")
    if keep == "both":
        add_games(device, [arrival.as_new(digest(address, copy.offer.seq))])
    with writing(address) as writer:
        # A copy that is kept beside this one goes its own way, so this one does not follow it.
        writer.append(COPIES, Meeting.DECLINED, {"marks": arrival.marks if keep == "mine" else []})


def _require_unchanged(writer: Writer, copy: Copy) -> None:
    if writer.game.seq != copy.row.seq:
        raise changed_meanwhile()
