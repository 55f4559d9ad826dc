"""Phones that keep writing, and keep retrying, while their server is killed again and again."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random
from threading import Event

import httpx

from scorekeeper.bots import LEVELS
from scorekeeper.games.core.game import load
from scorekeeper.games.digital.hands import current_hand
from scorekeeper.games.files.copies import copy_at
from scorekeeper.web.scoring.keypad import entry_code
from tests.support.decks import address_of, hand_of, move, start_digital
from tests.support.person import Person
from tests.support.servers import Server

LONG_GAME = {"variant": "own:" + ";".join(["run 9"] * 30), "pace": "0.1"}


def until_answered(send):
    while True:
        try:
            return send()
        except httpx.TransportError:
            time.sleep(0.05)


def keep_scoring(app, person, stop):
    """Each tap corrects the last, so a lost or doubled one would break the chain."""
    codes = [""]
    for number in count():
        if stop.wait(0.005):
            break
        code = f"x{50 + number % 400}"
        reply = until_answered(
            lambda c=code, n=number: person.tap(1, {0: c}, {0: codes[-1]}, id=str(n))
        )
        assert reply.status_code == 200, reply.text
        codes.append(code)
    with app.app_context():
        events = load(address_of(person)).log.events[1:]
    assert [entry_code(event.changes[0].after) for event in events] == codes[1:]
    return len(events)


def keep_playing(app, person, stop):
    rng, acknowledged = Random(1), []
    while not stop.wait(0.02):
        hand = hand_of(app, person)
        if hand.table.over:
            until_answered(lambda h=hand: person.post("next-hand", position=h.position, seen=0))
            continue
        chosen = str(LEVELS["easy"](hand.table.view(hand.table.turn), rng))
        reply = until_answered(lambda c=chosen, h=hand: move(person, c, position=h.position))
        assert reply.status_code == 200, reply.text
        acknowledged.append(chosen)
    assert moves_of(app, person) == acknowledged
    return len(acknowledged)


def moves_of(app, person):
    with app.app_context():
        game = load(address_of(person))
        hand = current_hand(game)
        finished = [text for deal in copy_at(game.address).finished_deals for text in deal["moves"]]
    return finished + ([] if hand.table.over else list(map(str, hand.moves)))


def survive_kills(app, database_url, kills):
    rng, stop = Random(1), Event()
    with (
        Server(database_url) as server,
        Person(server.url) as scorer,
        Person(server.url) as player,
        Person(server.url) as host,
        ThreadPoolExecutor() as pool,
    ):
        scorer.start()
        start_digital(player, ("phone", "Ben"), **LONG_GAME)
        start_digital(host, ("easy", "Ben"), **LONG_GAME)
        host.post("seats/0", to="hard")
        entries = pool.submit(keep_scoring, app, scorer, stop)
        moves = pool.submit(keep_playing, app, player, stop)
        try:
            for _ in range(kills):
                time.sleep(rng.uniform(0.05, 0.4))
                server.kill()
                server.start()
        finally:
            stop.set()
        before = len(moves_of(app, host))
        while len(moves_of(app, host)) == before:
            # Computers alone play on only while somebody is looking.
            host.get("table")
            time.sleep(0.1)
        return {"entries": entries.result(), "moves": moves.result(), "computer moves": before}
