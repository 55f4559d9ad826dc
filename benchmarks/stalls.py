"""How long the heaviest requests within the limits hold up another table's taps."""

import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random

import httpx
from flask import Flask

from scorekeeper.games.core.events import Edit
from scorekeeper.games.core.writing import MAX_SHEET_EVENTS, writing
from scorekeeper.games.digital.dealer import MAX_MOVES_A_HAND
from scorekeeper.games.files.everything import pieces
from scorekeeper.games.files.game_file import MAX_FILE_MOVES
from scorekeeper.games.files.spreadsheets.imports import new_id
from scorekeeper.rules.sheet import MAX_HANDS
from tests.support.big_games import digital_file, longest_sheet
from tests.support.decks import address_of
from tests.support.person import STREAM, Person
from tests.support.servers import Server, watching
from tests.support.spreadsheets import as_workbook, many

from .stage import credentials, databases, fill_book, installation

Request = Callable[[], httpx.Response]
KINDS = ("color run {} + even-odd {} + set 2", "color even-odd {} + run {} + color 2")
INTRICATE = [kind.format(a, b) for kind in KINDS for a in (2, 3) for b in (3, 4, 5)]
ODD_FILES = {
    "590,000 entries": {"hands": [{str(n): {} for n in range(590)}] * 1000},
    "590,000 nested lists": {"phases": [[[[[]]]]] * 118_000},
    "a phase of 15 MB": {"phases": ["set 2+" * 2_500_000]},
}


def opening(person: Person, file: object) -> Request:
    content = json.dumps(file, ensure_ascii=False).encode()
    return lambda: person.post("/open", files={"file": ("game.json", content)})


def heavy_requests(app: Flask, ana: Person) -> Iterator[tuple[str, Request]]:
    """Each is prepared before it is timed."""
    yield "open 12 × 1,000, with breaks", opening(ana, longest_sheet())
    yield "a tap in it", lambda: ana.tap(MAX_HANDS, {1: "x50"})
    yield "delete its first hand", lambda: ana.post("hand/1", delete=1)
    yield "undo that", ana.undo
    for page in ("sheet", "story", "print", "changes", "game.json", "sheet.csv"):
        yield f"its {page}", lambda page=page: ana.get(page)

    def update() -> httpx.Response:
        with ana.http.stream("GET", ana.path("sheet"), headers=STREAM) as stream:
            next(stream.iter_lines())
            return stream

    yield "a live update of its sheet", update
    file = digital_file(Random(1), 570)
    yield "open 570 long digital hands", opening(ana, file)
    yield "download them", lambda: ana.get("game.json")
    hands = MAX_FILE_MOVES // MAX_MOVES_A_HAND
    yield "open 300,000 moves", opening(ana, digital_file(Random(1), hands, MAX_MOVES_A_HAND))
    yield "replay a hand of 5,000", lambda: ana.get("hands/1?move=5000")

    for rows in (1000, 5000):
        files = {"file": ("games.xlsx", as_workbook(Results=many(rows)))}
        yield f"preview {rows:,} rows of xlsx", partial(ana.post, "/spreadsheet", files=files)
        import_id = {"import": new_id()}
        yield "import them", partial(ana.post, "/spreadsheet", files=files, **import_id)
        yield "undo that", partial(ana.post, "/spreadsheet/undo", **import_id)

    accents = "a" + "\u0301" * 7000 + "\u0316" * 7000
    yield "refuse a name of 14,000 accents", lambda: ana.start("Ana", accents)
    for name, more in ODD_FILES.items():
        yield f"refuse {name}", opening(ana, {"format": 1, "players": ["Ana", "Ben"], **more})

    ana.start("Ana", "Ben", "Cy")
    ana.score(*["x50 x60 x70"] * 30)
    with app.app_context(), writing(address_of(ana)) as writer:
        for number in range(MAX_SHEET_EVENTS - 100):
            seats = (0, 1, 2) if number % 2 else (0, 2, 1)
            writer.write_sheet(Edit.RESEAT, replace(writer.game.sheet, seats=seats))
    yield "first look at 20,000 edits", ana.get
    yield "all of its changes", lambda: ana.get("changes?all=1")
    copy = ana.get("game.json").json() | {"players": ["Cy", "Ben", "Ana"]}
    yield "open a reseated copy", opening(ana, copy)

    def odds() -> httpx.Response:
        with ThreadPoolExecutor(len(INTRICATE)) as pool:
            replies = pool.map(
                lambda text: ana.get(f"/phases/one?phase={text.replace('+', '%2B')}"), INTRICATE
            )
            return max(replies, key=lambda reply: reply.status_code)

    yield "twelve intricate odds at once", odds

    fill_book(app, "family", 1000, 4)
    with app.app_context():
        book = json.loads("".join(piece.text for piece in pieces("family")))
    yield "open a book of 1,000 games", opening(ana, book)
    yield "open it again", opening(ana, book)
    cookie = {"Cookie": credentials(app, "family")[0]}
    yield "download 1,000 games", lambda: ana.get("/everything.json", headers=cookie)


def main() -> None:
    for kind in databases():
        with (
            installation(kind) as (app, url),
            Server(url) as server,
            Person(server.url, timeout=120) as ana,
            Person(server.url) as ben,
            ThreadPoolExecutor(1) as pool,
        ):
            ben.start("Di", "Eli", "Flo")
            with watching(ben) as news:
                points, last = count(), [""]

                def tap_ms(news=news, points=points, last=last, ben=ben) -> float:
                    """Until the table's board has it."""
                    code, started = f"x{50 + next(points) % 400}", time.perf_counter()
                    ben.tap(1, {0: code}, expected={0: last[0]}).raise_for_status()
                    news(f"{code},")
                    last[0] = code
                    return 1000 * (time.perf_counter() - started)

                print(f"{kind}: seconds taken, and another table's slowest tap meanwhile, in ms")
                print(f"  {'nothing':32}{0:7.1f}{max([tap_ms() for _ in range(25)][5:]):7.0f}")
                for name, request in heavy_requests(app, ana):
                    started, taps = time.perf_counter(), []
                    reply = pool.submit(request)
                    while not reply.done() or not taps:
                        taps.append(tap_ms())
                        time.sleep(0.02)
                    assert reply.result().status_code == (422 if "refuse" in name else 200), name
                    taken = time.perf_counter() - started
                    print(f"  {name:32}{taken:7.1f}{max(taps):7.0f}", flush=True)
