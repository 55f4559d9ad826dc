"""A stored game as a game file, and a game file as a stored game."""

import time
from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy import insert, select

from scorekeeper.bots import LEVELS
from scorekeeper.rules.deal import parse_deal
from scorekeeper.rules.digital import check_digital, next_seating, sheet_after
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.moves import parse_move
from scorekeeper.rules.names import name_key, tidy
from scorekeeper.rules.seating import MAX_SEATS
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.table import replay
from scorekeeper.store.models import EventRow, GameRow, db

from .. import starting
from ..core.books import games_in
from ..core.colors import for_a_file, from_a_file
from ..core.game import Game, load
from ..core.seat_plan import Holder, SeatPlan
from ..core.tokens import digest
from ..digital.dealer import MAX_MOVES_A_HAND
from ..digital.hands import Happening, finished_deals
from .earlier_copies import ever_was
from .file_sheet import file_of, sheet_of
from .game_file import MAX_DEALS, MAX_FILE_MOVES, FileDeal, FileDigital, GameFile, at


def export(game: Game) -> bytes:
    """It holds no link, and nothing of a digital hand that is still being played."""
    file = file_of(game.sheet)
    file.id, file.started = game.uid, datetime.fromtimestamp(int(game.created_at), UTC)
    file.colors = for_a_file(file.players, game.colors_by_name)
    if seat_plan := game.seat_plan:
        deals = [FileDeal(deck=deal["deck"], moves=moves) for deal, moves in finished_deals(game)]
        # A file that would not open is no use, so past the limits it keeps the scores alone.
        hands_fit = all(len(deal.moves) <= MAX_MOVES_A_HAND for deal in deals)
        if hands_fit and len(deals) <= MAX_DEALS and _moves_in(deals) <= MAX_FILE_MOVES:
            file.digital = FileDigital(
                computers={
                    game.name(p): seat_plan.seats[p].level for p in sorted(seat_plan.computers)
                },
                hints=seat_plan.hints,
                turn_seconds=seat_plan.turn_seconds,
                pace=seat_plan.pace,
                deals=deals,
            )
    return file.to_bytes()


def _moves_in(deals: list[FileDeal]) -> int:
    return sum(len(deal.moves) for deal in deals)


def open_file(file: GameFile, device: str) -> str:
    """Returns the address of a new game, or of the same one if the device has it already."""
    sheet = sheet_of(file)
    deals = _replayed(sheet, file.digital) if file.digital else []
    seat_plan = _seating(sheet, file.digital) if file.digital else None
    content = file_of(sheet).to_bytes()
    uid = file.id or digest(content)
    same_game = db.session.scalars(
        select(GameRow.address).where(GameRow.uid == uid, games_in(device))
    ).all()
    for address in same_game:
        if ever_was(load(address).log, sheet):
            return address

    def finish(row: GameRow) -> None:
        row.uid, row.colors = uid, from_a_file((who.name for who in sheet.players), file.colors)
        if file.started and 0 < file.started.timestamp() < row.created_at:
            row.created_at = file.started.timestamp()
        if deals:
            # A row for each hand and not each move, since every other write waits for these.
            stamp = {"game_id": row.id, "kind": Happening.DEAL, "at": time.time()}
            rows = [{**stamp, "seq": n + 1, "deal": n, "data": d} for n, d in enumerate(deals, 1)]
            db.session.execute(insert(EventRow), rows)
            row.seq, row.deal = len(deals) + 1, len(deals)

    # Two requests that race make one game; a copy that has since been changed does not count.
    origin = digest(device, uid, content, same_game)
    return starting.start(sheet, device, origin, seat_plan, finish)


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
    deals: list[dict[str, object]] = []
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
