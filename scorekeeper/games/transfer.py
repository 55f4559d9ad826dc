"""A stored game as a game file, and a game file as a stored game."""

import time
from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy import insert, select

from ..bots import LEVELS
from ..rules import changes
from ..rules.changes import Cell
from ..rules.deal import parse_deal
from ..rules.digital import next_seating, sheet_after
from ..rules.errors import RuleError
from ..rules.moves import parse_move
from ..rules.names import name_key, tidy
from ..rules.seating import MAX_SEATS
from ..rules.sheet import Player, Sheet
from ..rules.table import replay
from ..store.models import EventRow, GameRow, PhoneRow, db
from . import starting
from .game import Game, Role, load
from .game_file import FileDeal, FileDigital, GameFile, at, file_of, sheet_of
from .hands import Happening, finished_deals
from .seat_plan import Holder, SeatPlan
from .tokens import digest


def export(game: Game) -> GameFile:
    """It holds no link, and nothing of a digital hand that is still being played."""
    file = file_of(game.sheet)
    file.id, file.started = game.uid, datetime.fromtimestamp(int(game.created_at), UTC)
    if seating := game.seating:
        file.digital = FileDigital(
            computers={game.name(p): seating.seats[p].level for p in sorted(seating.computers)},
            hints=seating.hints,
            turn_seconds=seating.turn_seconds,
            pace=seating.pace,
            deals=[
                FileDeal(deck=deal["deck"], moves=moves) for deal, moves in finished_deals(game)
            ],
        )
    return file


def open_file(file: GameFile, device: str) -> str:
    """Returns the address of a new game, or of the same one if the device has it already."""
    sheet = sheet_of(file)
    events = _replayed(sheet, file.digital) if file.digital else []
    seating = _seating(sheet, file.digital) if file.digital else None
    content = file_of(sheet)
    uid = file.id or digest(content.to_bytes())
    same_game = (
        select(GameRow.address)
        .join(PhoneRow)
        .where(GameRow.uid == uid, GameRow.deleted_at.is_(None))
        .where(PhoneRow.device == device, PhoneRow.role != Role.REMOVED)
    )
    for address in db.session.scalars(same_game).all():
        if _ever_was(load(address), content):
            return address

    def finish(row: GameRow) -> None:
        row.uid = uid
        if file.started and 0 < file.started.timestamp() < row.created_at:
            row.created_at = file.started.timestamp()
        if events:
            stamp = {"game_id": row.id, "at": time.time()}
            rows = [{**event, **stamp, "seq": seq} for seq, event in enumerate(events, 2)]
            db.session.execute(insert(EventRow), rows)
            row.seq, row.deal = len(events) + 1, len(file.digital.deals if file.digital else ())

    # Two requests that race make one game; a copy that has since been changed does not count.
    origin = digest(device, uid, content.to_bytes(), db.session.scalars(same_game).all())
    return starting.start(sheet, device, origin, seating, finish)


def _ever_was(game: Game, file: GameFile) -> bool:
    """Whether the file shows this game as it stands, or as it stood after any earlier event."""
    cells: dict[Cell, object] = {}
    # A cheap sum that rules out nearly every moment.
    so_far, wanted = 0, sum(1 + (e.points or 0) for hand in file.hands for e in hand.values())
    for event in game.log.events:
        for cell, before, after in event.changes:
            cells[cell] = after
            if cell.field == "entry":
                so_far += (1 + after.points if after else 0) - (1 + before.points if before else 0)
        if so_far == wanted and file_of(changes.sheet_of(cells)) == file:
            return True
    return False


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
        phone = None if level else starting.HOSTS_PHONE
        seats.append(Holder(phone, level, name_key(player.name) in computers))
    return SeatPlan(tuple(seats), digital.hints, digital.turn_seconds, digital.pace)


def _replayed(sheet: Sheet, digital: FileDigital) -> list[dict[str, object]]:
    """The events of the file's hands, which must lead to the scores that it lists."""
    with at("players"):
        if len(sheet.players) > MAX_SEATS or any(p != Player(p.name) for p in sheet.players):
            raise RuleError("A digital game has 2 to 6 players, who all play every hand.")
    played = replace(sheet, hands=(), tie_break_winner=None, ended_early=False)
    events: list[dict[str, object]] = []
    for number, deal in enumerate(digital.deals, 1):
        with at(f"digital, deals #{number}"):
            if (seating := next_seating(played)) is None:
                raise RuleError("This game is over.")
            deck, moves = parse_deal(deal.deck), [parse_move(move) for move in deal.moves]
            played = sheet_after(played, replay(seating, deck, moves))
        data = {"seating": str(seating), "deck": deck.line}
        events.append({"deal": number, "kind": Happening.DEAL, "data": data})
        events += [
            {"deal": number, "kind": Happening.MOVE, "data": {"move": str(move)}} for move in moves
        ]
    with at("hands"):
        if replace(played, ended_early=sheet.ended_early) != sheet:
            raise RuleError("These scores are not what the digital moves lead to.")
    return events
