"""How fast history and records are. Run with ``python -m benchmarks.records``."""

import statistics
import tempfile
import time
from random import Random

from flask import Flask

from scorekeeper.games.game import Role
from scorekeeper.games.starting import add_game, add_phone
from scorekeeper.rules.edits import enter
from scorekeeper.rules.sheet import Entry, Sheet, new_sheet
from scorekeeper.rules.standings import Status, standings
from scorekeeper.store.models import db
from scorekeeper.web.app import create_app

FAMILY = ("Ana", "Ben", "Cy", "Di", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou")
PAGES = ("/history", "/history?q=ana", "/records", "/records/player?name=Ana")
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


def milliseconds(app: Flask, device: str, page: str) -> float:
    client = app.test_client()
    with client.session_transaction() as session:
        session["device"] = device
    readings = []
    for _ in range(READINGS):
        start = time.perf_counter()
        assert client.get(page, headers={"Accept-Encoding": "gzip"}).status_code == 200
        readings.append(1000 * (time.perf_counter() - start))
    return statistics.median(readings)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(f"sqlite:///{folder}/games.sqlite3")
        for games, players in CASES:
            device = f"phone-{games}-{players}"
            fill(app, device, games, players)
            print(f"{games:,} games of {players} players, median of {READINGS}:")
            for page in PAGES:
                print(f"  {page:26}{milliseconds(app, device, page):6.1f} ms")
        with app.app_context():
            db.engine.dispose()


if __name__ == "__main__":
    main()
