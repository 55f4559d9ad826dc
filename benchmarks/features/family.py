"""One family's book, with fresh games for each round of the tour to change."""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from flask import Flask

from scorekeeper.bots import LEVELS
from scorekeeper.games.core.game import load
from scorekeeper.games.core.seat_plan import Holder, SeatPlan
from scorekeeper.games.digital.hands import Happening
from scorekeeper.games.files.bulk import NewGame, add_games
from scorekeeper.games.files.everything import pieces
from scorekeeper.games.files.import_export import export
from scorekeeper.games.starting import HOSTS_PHONE
from scorekeeper.rules import parse_phase
from scorekeeper.rules.deal import shuffled_deal
from scorekeeper.rules.digital import next_seating, sheet_after
from scorekeeper.rules.sheet import Entry, Sheet, new_sheet
from scorekeeper.rules.table import deal_table
from scorekeeper.rules.variants import Variant
from tests.support.decks import stacked

from ..stage import FAMILY, add_tapped, fill_book, long_sheet

DEVICE, PLAYERS, ROUNDS = "ana", 6, 3
# Whoever starts the digital hand in play holds these, draws the last, and so can go out at once.
GROUPS, DRAWN = "R7 B7 G7 Y7 / R1 R2 R3 R4 R5 R6", "B12"

# Milliseconds, by feature.
Times = dict[str, list[float]]


class Size(NamedTuple):
    hands: int
    games: int
    # Six players finish the longest list of phases in far fewer than 300 digital hands.
    deals: int
    others: int

    def __str__(self) -> str:
        return (
            f"{PLAYERS} players × {self.hands} hands, or {self.deals} digital ones, in a book of "
            f"{self.games:,} games. The server holds {self.others:,} more."
        )


USUAL, LARGE = Size(30, 100, 3, 10_000), Size(300, 1000, 30, 100_000)


class Games(NamedTuple):
    """The path of each."""

    playing: str
    tied: str
    digital: str


@dataclass
class Family:
    app: Flask
    url: str
    folder: Path
    size: Size
    rounds: list[Games]
    # The player who starts the digital hand in play, and the step that they are on.
    starter: int
    step: int


def family_of(app: Flask, url: str, folder: Path, size: Size) -> Family:
    """Leaves `game.json` and `everything.json` in the folder."""
    fill_book(app, DEVICE, size.games, PLAYERS)
    digital, starter, step = _digital(size.deals)
    with app.app_context():
        playing = add_tapped(DEVICE, long_sheet(PLAYERS, size.hands), ROUNDS)
        tied = add_tapped(DEVICE, tied_sheet(size.hands), ROUNDS)
        dealt = add_games(DEVICE, [digital._replace(origin=secrets.token_hex(16)) for _ in tied])
        (folder / "game.json").write_bytes(export(load(playing[0])))
        everything = "".join(piece.text for piece in pieces(DEVICE))
    (folder / "everything.json").write_text(everything, encoding="utf-8")
    rounds = [
        Games(*(f"g/{address}/" for address in addresses))
        for addresses in zip(playing, tied, dealt, strict=True)
    ]
    return Family(app, url, folder, size, rounds, starter, step)


def tied_sheet(hands: int) -> Sheet:
    level = dict.fromkeys(range(PLAYERS), Entry(50))
    first, last = {0: Entry(55)}, {0: Entry(0, made=True), 1: Entry(5, made=True)}
    played = (level | first, *[level] * (hands - 2), level | last)
    return replace(new_sheet(FAMILY[:PLAYERS], Variant(phases=(1,))), hands=played)


def _digital(deals: int) -> tuple[NewGame, int, int]:
    """On one phone, which was left lying until the turn timer stopped."""
    rng, events = Random(1), []
    sheet = new_sheet(FAMILY[:PLAYERS], Variant((parse_phase("set 3 + run 4"),) * 30))

    for deal in range(1, deals + 1):
        table = deal_table(next_seating(sheet), shuffled_deal(rng))
        events += [(deal, Happening.DEAL, {"seating": str(table.seating), "deck": table.deal.line})]
        while not table.over:
            move = LEVELS["easy"](table.view(table.turn), rng)
            events += [(deal, Happening.MOVE, {"move": str(move), "by_hand": True})]
            table = table.play(table.turn, move)
        sheet = sheet_after(sheet, table)
    deck = stacked(GROUPS.replace("/", ""), *[""] * (PLAYERS - 1), draws=DRAWN)
    table = deal_table(next_seating(sheet), deck)
    events += [(deals + 1, Happening.DEAL, {"seating": str(table.seating), "deck": deck.line})]
    events += [(deals + 1, Happening.NOTE, {"player": 0, "what": "late"})] * 2 * PLAYERS
    seat_plan = SeatPlan((Holder(HOSTS_PHONE),) * PLAYERS, turn_seconds=120)
    game = NewGame(sheet, "", seat_plan=seat_plan, events=events)
    return game, table.turn, table.view(table.turn).me.steps[0]
