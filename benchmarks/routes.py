"""Server time of every page, a saved tap and a digital move, at a usual size and ten times it."""

import statistics
import time
from collections.abc import Iterator
from itertools import count
from random import Random

from flask import Flask

from scorekeeper.bots import LEVELS
from scorekeeper.games.core.game import load
from scorekeeper.games.core.seat_plan import Holder, SeatPlan
from scorekeeper.games.digital.hands import current_hand
from scorekeeper.games.starting import HOSTS_PHONE, start
from scorekeeper.rules import parse_phase
from scorekeeper.rules.sheet import new_sheet
from scorekeeper.rules.variants import Advance, Variant

from .stage import FAMILY, credentials, crowd, installation, median_ms, scored_game

SIZES = ((6, 30), (6, 300), (12, 300))
GAME_PAGES = "", "sheet", "tv", "changes", "more", "players", "rules", "invite", "phases"
GAME_PAGES += "check", "hand/1", "story", "print", "game.json", "sheet.csv"
OTHER_PAGES = "/", "/new", "/play", "/join", "/open", "/phases", "/phases/card", "/check"
OTHER_PAGES += "/lists", "/lists/edit", "/blank-sheet", "/service-worker.js"
READINGS = 21


class Phone:
    def __init__(self, app: Flask, device: str) -> None:
        cookie, token = credentials(app, device)
        self.client = app.test_client()
        self.client.set_cookie(*cookie.split("="))
        self.posting = {"Accept": "application/json", "X-CSRFToken": token}

    def get(self, path: str, accept: str = "text/html") -> None:
        reply = self.client.get(path, headers={"Accept-Encoding": "gzip", "Accept": accept})
        assert reply.status_code == 200, path

    def post(self, path: str, **body: object) -> None:
        reply = self.client.post(path, headers=self.posting, **body)
        assert reply.status_code == 200, reply.text


def row(name: str, *figures: float) -> None:
    print(f"  {name:26}" + "".join(f"{figure:10.1f}" for figure in figures), flush=True)


def tap_ms(phone: Phone, game: str, hand: int) -> float:
    """Each tap replaces the last, so the game keeps its size."""
    numbers, last = count(), [""]

    def tap() -> None:
        number = next(numbers)
        code = f"x{50 + 5 * (number % 10)}"
        entry = {"id": str(number), "hand": hand, "entries": {0: code}, "expected": {0: last[0]}}
        phone.post(game + "entries", json=entry)
        last[0] = code

    return median_ms(tap, READINGS)


def tabletop(app: Flask, phone: Phone) -> None:
    games = [f"/g/{scored_game(app, ['ana'], *size)}/" for size in SIZES]
    print(" " * 28 + "".join(f"{players:>4} × {hands:<3}" for players, hands in SIZES))
    row("saved tap", *(tap_ms(phone, g, size[1] + 1) for g, size in zip(games, SIZES, strict=True)))
    stream = "text/event-stream"
    row("live update", *(median_ms(lambda g=g: phone.get(g, stream), READINGS) for g in games))
    for page in GAME_PAGES:
        paths = [game + page for game in games]
        row(page or "board", *(median_ms(lambda p=p: phone.get(p), READINGS) for p in paths))
    for page in OTHER_PAGES:
        row(page, median_ms(lambda page=page: phone.get(page), READINGS))


def timed_moves(app: Flask, phone: Phone, address: str) -> Iterator[tuple[float, float]]:
    """Plays a hand, yielding the time of each move and of the update that follows it."""
    rng, game = Random(1), f"/g/{address}/"
    while True:
        with app.app_context():
            hand = current_hand(load(address))
        if hand.table.over:
            return
        move = LEVELS["easy"](hand.table.view(hand.table.turn), rng)
        started = time.perf_counter()
        phone.post(game + "move", data={"move": str(move), "position": hand.position})
        moved = time.perf_counter()
        phone.get(game + "table", "text/event-stream")
        yield 1000 * (moved - started), 1000 * (time.perf_counter() - moved)


def digital(app: Flask, phone: Phone) -> None:
    variant = Variant((parse_phase("set 3 + run 4"),) * 30, Advance.EVERY_HAND)
    with app.app_context():
        seat_plan = SeatPlan((Holder(HOSTS_PHONE),) * 4)
        address = start(new_sheet(FAMILY[:4], variant), "ana", "digital", seat_plan)
    print(f"{'four digital seats':28}{'move':>10}{'update':>10}")
    for number in range(1, 31):
        times = list(timed_moves(app, phone, address))
        if number in (1, 30):
            row(f"hand {number}", *map(statistics.median, zip(*times, strict=True)))
        if number < 30:
            position = f"{number}.{len(times)}"
            phone.post(f"/g/{address}/next-hand", data={"position": position})
    for page in ("hands", "hands/30?move=40", "seats", "game.json"):
        row(page, median_ms(lambda page=page: phone.get(f"/g/{address}/{page}"), READINGS))


def main() -> None:
    bare = Flask(__name__)
    bare.get("/")(lambda: "Hello")
    client = bare.test_client()
    print(f"Median ms. A bare Flask route takes {median_ms(lambda: client.get('/'), 201):.2f}.")
    with installation() as (app, _):
        phone = Phone(app, "ana")
        tabletop(app, phone)
        digital(app, phone)
        crowd(app, 100_000)
        print("with 100,000 games in the database, 6 × 30")
        game = f"/g/{scored_game(app, ['ana'], 6, 30)}/"
        row("saved tap", tap_ms(phone, game, 31))
        for name, path in (("board", game), ("home", "/"), ("history", "/history")):
            row(name, median_ms(lambda path=path: phone.get(path), READINGS))
