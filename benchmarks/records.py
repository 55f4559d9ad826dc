"""How fast history and records are."""

import gc
import statistics
import time
from random import Random

from flask import Flask

from scorekeeper.games.book.colors import keep_colors
from scorekeeper.games.core.game import Role
from scorekeeper.games.starting import add_game, add_phone
from scorekeeper.rules.sheet import Entry, Sheet, new_sheet
from scorekeeper.rules.sheet.edits import enter
from scorekeeper.rules.standings import Status, standings
from scorekeeper.store.models import db

from .routes import Phone, row
from .stage import FAMILY, installation

PAGES = ("/", "/history", "/history?q=ana", "/records", "/records/player?name=Ana")
CASES = ((100, 4), (1000, 4), (1000, 12))
DIFFERENT_GAMES, READINGS = 25, 15


def finished_game(rng: Random, players: int) -> Sheet:
    sheet = new_sheet(rng.sample(FAMILY, players))
    while standings(sheet).status is Status.PLAYING:
        entries = {
            player: Entry(5 * rng.randint(1, 5), made=True)
            if rng.random() < 0.6
            else Entry(5 * rng.randint(10, 30))
            for player in sheet.seats
        }
        entries[rng.choice(sheet.seats)] = Entry(0, made=True)
        sheet = enter(sheet, sheet.open_hand, entries)
    return sheet


def fill(app: Flask, device: str, games: int, players: int) -> None:
    rng = Random(1)
    sheets = [finished_game(rng, players) for _ in range(DIFFERENT_GAMES)]
    with app.app_context():
        for number in range(games):
            game = add_game(sheets[number % len(sheets)], f"{device}-{number}")
            add_phone(game.id, device, Role.HOST)
        db.session.commit()
        keep_colors(device)


def timed(phone: Phone, page: str) -> list[float]:
    """By the clock, and in processor time, which other programs on the machine do not add to."""
    readings = []
    for _ in range(READINGS):
        clock, processor = time.perf_counter(), time.process_time()
        phone.get(page)
        readings.append((time.perf_counter() - clock, time.process_time() - processor))
    return [1000 * statistics.median(column) for column in zip(*readings, strict=True)]


def main() -> None:
    with installation() as (app, _):
        # As a server's worker does when it starts.
        gc.freeze()
        gc.set_threshold(10_000, 20, 50)
        for games, players in CASES:
            device = f"phone-{games}-{players}"
            fill(app, device, games, players)
            print(f"{games:,} games of {players} players, median ms of {READINGS}, clock and CPU:")
            phone = Phone(app, device)
            for page in PAGES:
                row(page, *timed(phone, page))
