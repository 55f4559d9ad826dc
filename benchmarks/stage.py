"""Databases, games and phones for the benchmarks to work on."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from random import Random

from flask import Flask, session
from flask_wtf.csrf import generate_csrf
from sqlalchemy import insert, select, update

from scorekeeper.games.book.colors import keep_colors
from scorekeeper.games.core.events import Edit, Said, SheetEvent
from scorekeeper.games.core.game import Role
from scorekeeper.games.core.log import SHEET, folded
from scorekeeper.games.core.summary import summary_of
from scorekeeper.games.core.writing import writing
from scorekeeper.games.files.bulk import NewGame, add_games
from scorekeeper.games.starting import add_phone, start
from scorekeeper.rules.sheet import Entry, Sheet, new_sheet
from scorekeeper.rules.sheet.changes import Cell, Change
from scorekeeper.rules.sheet.edits import enter
from scorekeeper.rules.standings import Status, standings
from scorekeeper.store.models import BookGameRow, BookRow, GameRow, MemberRow, PhoneRow, db
from tests.support.databases import app_on, new_postgres_database

FAMILY = ("Ana", "Ben", "Cy", "Di", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou")
DIFFERENT_GAMES = 25


def databases() -> list[str]:
    if os.getenv("TEST_POSTGRES_URL"):
        return ["SQLite", "PostgreSQL"]
    print("Set TEST_POSTGRES_URL to include PostgreSQL.")
    return ["SQLite"]


@contextmanager
def installation(kind: str = "SQLite") -> Iterator[tuple[Flask, str]]:
    with ExitStack() as stack:
        if kind == "SQLite":
            url = f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/scorekeeper.sqlite3"
        else:
            url = stack.enter_context(new_postgres_database(os.environ["TEST_POSTGRES_URL"]))
        yield stack.enter_context(app_on(url)), url


def long_sheet(players: int, hands: int) -> Sheet:
    """Still in play after this many hands."""
    rng, played = Random(hands), []
    for number in range(hands):
        played.append({player: Entry(5 * rng.randint(10, 29)) for player in range(players)})
        if number < 8 * players:
            played[-1][number % players] = Entry(0, made=True)
    return replace(new_sheet(FAMILY[:players]), hands=tuple(played))


def finished_sheet(rng: Random, players: int) -> Sheet:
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


def add_tapped(device: str, sheet: Sheet, copies: int) -> list[str]:
    """Games with an event for each entry, as at a table. Returns their addresses."""
    taps = (
        SheetEvent(0, Edit.ENTRY, (change,), None, 1, said=Said(hand, {player: entry}))
        for hand, entries in enumerate(sheet.hands, 1)
        for player, entry in entries.items()
        for change in [Change(Cell("entry", hand, player), None, entry)]
    )
    events = [(SHEET, str(tap.kind), tap.stored()) for tap in taps]
    game = NewGame(replace(sheet, hands=()), "", events=events)
    addresses = add_games(
        device,
        (
            game._replace(origin=secrets.token_hex(16), started=1.7e9 + 9e5 * n)
            for n in range(copies)
        ),
    )
    summary = summary_of(folded(None, [], sheet), None)
    db.session.execute(
        update(GameRow).where(GameRow.address.in_(addresses)).values(summary=summary)
    )
    db.session.commit()
    return addresses


def fill_book(app: Flask, device: str, games: int, players: int) -> None:
    rng = Random(1)
    with app.app_context():
        for first in range(min(games, DIFFERENT_GAMES)):
            copies = len(range(first, games, DIFFERENT_GAMES))
            add_tapped(device, finished_sheet(rng, players), copies)
        keep_colors(device)


def scored_game(app: Flask, devices: list[str], players: int, hands: int) -> str:
    """A game still in play after this many hands, each its own event. Returns its address."""
    with app.app_context():
        address = start(new_sheet(FAMILY[:players]), devices[0], secrets.token_hex(16))
        with writing(address) as writer:
            for player, device in enumerate(devices[1:], 1):
                add_phone(writer.game.id, device, Role.PLAYER, player)
            for hand in long_sheet(players, hands).hands:
                sheet = writer.game.sheet
                writer.write_sheet(Edit.HAND, replace(sheet, hands=(*sheet.hands, hand)))
    return address


def crowd(app: Flask, games: int) -> None:
    """Other tables' games, copied from one, so that the database is this large."""
    address = scored_game(app, ["crowd"], 4, 1)
    with app.app_context():
        model = db.session.execute(select(GameRow.__table__).filter_by(address=address)).one()
        unique = ("address", "origin", "uid", "host_token", "join_token", "watch_token", "code")
        ids = range(model.id + 1, model.id + games)
        rows = [model._asdict() | {"id": n} | dict.fromkeys(unique, f"crowd{n}") for n in ids]
        for age, row in enumerate(rows):
            # So 1,250 have been played in the twelve hours for which a code lasts.
            row["updated_at"] -= age * 12 * 3600 / 1250
        db.session.execute(insert(GameRow), rows)
        tokens = [{"token": f"crowd{n}"} for n in ids]
        added = insert(BookRow).returning(BookRow.id)
        books = dict(zip(ids, db.session.scalars(added, tokens), strict=True))
        for table, each in (
            (MemberRow, lambda n: {"book_id": books[n], "device": f"crowd{n}", "joined_at": 0}),
            (BookGameRow, lambda n: {"book_id": books[n], "game_id": n, "role": 3, "listed": True}),
            (PhoneRow, lambda n: {"game_id": n, "device": f"crowd{n}", "joined_at": 0}),
        ):
            db.session.execute(insert(table), list(map(each, ids)))
        db.session.commit()


def credentials(app: Flask, device: str) -> tuple[str, str]:
    """A device's cookie, as `name=value`, and its CSRF token."""
    with app.test_request_context():
        session["device"] = device
        token = generate_csrf()
        value = app.session_interface.get_signing_serializer(app).dumps(dict(session))
        return f"{app.config['SESSION_COOKIE_NAME']}={value}", token
