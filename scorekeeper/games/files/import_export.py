"""A stored game as a game file, and a game file as a game to store."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property

from scorekeeper.bots import LEVELS
from scorekeeper.rules.deal import parse_deal
from scorekeeper.rules.digital import check_digital, next_seating, sheet_after
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.moves import parse_move
from scorekeeper.rules.names import name_key, tidy
from scorekeeper.rules.seating import MAX_SEATS
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.table import replay

from ..core.colors import at_one_table, for_a_file, from_a_file, stored_colors
from ..core.deals import DEAL, Deal
from ..core.game import Game
from ..core.seat_plan import Holder, SeatPlan
from ..core.tokens import digest
from ..digital.dealer import MAX_MOVES_A_HAND
from ..starting import HOSTS_PHONE
from .bulk import NewGame
from .copies import COPIES, Copy, Meeting, copy_at, mark_of
from .file_sheet import computers_of, file_of, sheet_of
from .game_file import (
    MAX_DEALS,
    MAX_FILE_MOVES,
    MAX_MARKS,
    FileDeal,
    FileDigital,
    FileHistory,
    GameFile,
    at,
)


def export(game: Game) -> bytes:
    return file_of_copy(copy_at(game.address)).to_bytes()


def file_of_copy(copy: Copy, beside: bool = False) -> GameFile:
    """It holds no link, and nothing of a digital hand that is still being played."""
    file = file_of(copy.sheet)
    file.id, file.started = copy.row.uid, datetime.fromtimestamp(int(copy.row.created_at), UTC)
    names = [player.name for player in copy.sheet.players]
    file.colors = for_a_file(file.players, at_one_table(names, stored_colors(copy.row.colors)))
    marks, seal = " ".join(copy.marks[-MAX_MARKS:]), fingerprint(file)
    if beside or marks != seal:
        file.history = FileHistory(marks=marks, seal=seal, beside=beside)
    if seat_plan := copy.seat_plan:
        deals = [FileDeal(deck=deal["deck"], moves=deal["moves"]) for deal in copy.finished_deals]
        # A file that would not open is no use, so past the limits it keeps the scores alone.
        hands_fit = all(len(deal.moves) <= MAX_MOVES_A_HAND for deal in deals)
        if hands_fit and len(deals) <= MAX_DEALS and _moves_in(deals) <= MAX_FILE_MOVES:
            file.digital = FileDigital(
                computers={
                    copy.sheet.players[p].name: seat_plan.seats[p].level
                    for p in sorted(seat_plan.computers)
                },
                hints=seat_plan.hints,
                turn_seconds=seat_plan.turn_seconds,
                pace=seat_plan.pace,
                deals=deals,
            )
    if not file.digital:
        file.computers = computers_of(copy.sheet, copy.seat_plan)
    return file


def _moves_in(deals: list[FileDeal]) -> int:
    return sum(len(deal.moves) for deal in deals)


def fingerprint(file: GameFile) -> str:
    """Of its score sheet, however the JSON was laid out. Released files hold these."""
    apart = {"id", "started", "colors", "computers", "digital", "history"}
    sheet = file.model_dump(mode="json", exclude_defaults=True, exclude=apart)
    return mark_of(json.dumps(sheet, sort_keys=True))


class Arrival:
    """A game from a file. One that a book has already is known without being checked."""

    def __init__(self, file: GameFile) -> None:
        self.file = file

    @cached_property
    def sheet(self) -> Sheet:
        return sheet_of(self.file)

    @cached_property
    def deals(self) -> list[Deal]:
        return _replayed(self.sheet, self.file.digital) if self.file.digital else []

    @cached_property
    def seat_plan(self) -> SeatPlan | None:
        return _seating(self.sheet, self.file.digital) if self.file.digital else None

    def check(self) -> None:
        _ = self.sheet, self.deals, self.seat_plan

    @cached_property
    def uid(self) -> str:
        """A file that names no game is known by what it holds."""
        if self.file.id:
            return self.file.id
        try:
            return digest(file_of(self.sheet).to_bytes())
        except RuleError:
            # It will be refused when it is checked.
            return ""

    @cached_property
    def marks(self) -> list[str]:
        """A file that has none, or was edited since it got them, is a version with no past."""
        history, seal = self.file.history, fingerprint(self.file)
        return history.marks.split() if history and history.seal == seal else [seal]

    @property
    def beside(self) -> bool:
        return self.file.history is not None and self.file.history.beside

    def as_new(self, origin: str) -> NewGame:
        # A row for each hand and not each move, since every other write waits for these.
        events = [(number, DEAL, deal) for number, deal in enumerate(self.deals, 1)]
        events.append((COPIES, Meeting.TAKEN, {"marks": self.marks, "as": 1}))
        started = self.file.started.timestamp() if self.file.started else None
        colors = from_a_file((player.name for player in self.sheet.players), self.file.colors)
        return NewGame(self.sheet, origin, self.uid, started, self.seat_plan, events, colors)


def _seating(sheet: Sheet, digital: FileDigital) -> SeatPlan:
    """People's seats go to the phone that opens the file, which can hand them on."""
    computers = {name_key(name): level for name, level in digital.computers.items()}
    known = {name_key(player.name) for player in sheet.players}
    with at("digital, computers"):
        for name, level in digital.computers.items():
            if name_key(name) not in known:
                raise RuleError("%(name)s is not one of the players.", name=tidy(name)[:40])
            if level not in (None, *LEVELS):
                raise RuleError("A level is easy, medium or hard.")
    seats = []
    for player in sheet.players:
        level = computers.get(name_key(player.name))
        phone = None if level else HOSTS_PHONE
        seats.append(Holder(phone, level, name_key(player.name) in computers))
    return SeatPlan(tuple(seats), digital.hints, digital.turn_seconds, digital.pace)


def _replayed(sheet: Sheet, digital: FileDigital) -> list[Deal]:
    """The file's hands as they are stored, which must lead to the scores that it lists."""
    with at("house_rules"):
        check_digital(sheet.variant)
    with at("players"):
        always_there = all(p.joined == 1 and p.left is None and not p.breaks for p in sheet.players)
        if len(sheet.players) > MAX_SEATS or not always_there:
            raise RuleError("A digital game has 2 to 6 players, who all play every hand.")
    played = replace(sheet, hands=(), tie_break_winner=None, ended_early=False)
    with at("digital, deals"):
        if _moves_in(digital.deals) > MAX_FILE_MOVES:
            raise RuleError("A game file holds at most %(most)s moves.", most=MAX_FILE_MOVES)
    deals: list[Deal] = []
    for number, deal in enumerate(digital.deals, 1):
        with at(f"digital, deals #{number}"):
            if (seating := next_seating(played)) is None:
                raise RuleError("This game is over.")
            if len(deal.moves) > MAX_MOVES_A_HAND:
                raise RuleError("A hand has at most %(most)s moves.", most=MAX_MOVES_A_HAND)
            deck, moves = parse_deal(deal.deck), [parse_move(move) for move in deal.moves]
            played = sheet_after(played, replay(seating, deck, moves))
        deals.append({"seating": str(seating), "deck": deck.line, "moves": list(map(str, moves))})
    with at("hands"):
        if replace(played, ended_early=sheet.ended_early) != sheet:
            raise RuleError("These scores are not what the digital moves lead to.")
    return deals
