"""Digital games whose cards a test knows."""

import json
import time
from collections import Counter
from html import unescape
from random import Random
from re import findall

from scorekeeper.bots import LEVELS
from scorekeeper.games.core.game import load
from scorekeeper.games.digital import dealer, pacer
from scorekeeper.games.digital.hands import current_hand
from scorekeeper.rules import DECK, parse_cards
from scorekeeper.rules.deal import Deal
from tests.support.files import open_file
from tests.support.person import JSON, attribute


def stacked(*hands, turned_up="G12", draws="", seed=0):
    """A deal of these hands, the first player's first. Whatever is not named is shuffled."""
    rows = [parse_cards(hand) for hand in hands]
    named = [*sum(rows, ()), *parse_cards(f"{turned_up} {draws}")]
    rest = list((Counter(DECK) - Counter(named)).elements())
    Random(seed).shuffle(rest)
    cards = [row[n] if n < len(row) else rest.pop() for n in range(10) for row in rows]
    return Deal(f"{seed:032x}", (*cards, *parse_cards(f"{turned_up} {draws}"), *rest))


def deal_next(monkeypatch, *deals):
    """These deals come first, and then seeded ones."""
    waiting, rng = list(deals), Random(7)
    monkeypatch.setattr(
        dealer,
        "shuffled_deal",
        lambda _: waiting.pop(0) if waiting else Deal("1" * 32, tuple(rng.sample(DECK, len(DECK)))),
    )


def start_digital(person, *opponents, name="Ana", **fields):
    """Each opponent is who holds the seat and their name, such as ("easy", "Ben")."""
    for place, (holder, called) in enumerate(opponents):
        fields |= {f"opponents-{place}-holder": holder, f"opponents-{place}-called": called}
    return person.post("/play", your_name=name, **fields)


def open_digital(person, house_rules, players=("Ana", "Ben"), computers=(), **keys):
    """A digital game from a file, in which the first player starts."""
    file = {
        "format": 1,
        "players": players,
        "dealers": {"1": players[-1]},
        "house_rules": house_rules,
        "hands": [],
        "digital": {"computers": dict.fromkeys(computers, "hard"), "deals": []},
        **keys,
    }
    return open_file(person, file)


def address_of(person):
    return person.game.split("/")[2]


def game_of(app, person):
    with app.app_context():
        return load(address_of(person))


def hand_of(app, person):
    with app.app_context():
        return current_hand(load(address_of(person)))


def cards_shown(person):
    return findall(r'data-card="(\w+)"', person.get("table").text)


def look(person, player):
    position = attribute(person.get("table"), "data-position")
    return person.post("look", headers=JSON, player=player, position=position, seen=0)


def places_of(person, card):
    page = person.get("table").text
    return json.loads(unescape(findall(rf'(?s)data-card="{card}".*?data-places="(.*?)"', page)[0]))


def move(person, *moves, position=None):
    for text in moves:
        at = position or attribute(person.get("table"), "data-position")
        reply = person.post("move", headers=JSON, move=text, position=at, seen=0)
    return reply


def let_time_pass(app, person, seconds=3600):
    """The pacer's next step, on time, if it falls within this many seconds."""
    with app.app_context():
        due_at = load(address_of(person)).due_at
        if due_at and due_at <= time.time() + seconds:
            pacer.act(address_of(person), due_at)


def play_hand(app, person):
    """To its end, with the person playing every human seat as `easy` would."""
    rng = Random(1)
    while not (hand := hand_of(app, person)).table.over:
        chosen = LEVELS["easy"](hand.table.view(hand.table.turn), rng)
        if move(person, str(chosen), position=hand.position).status_code != 200:
            let_time_pass(app, person)
            assert hand_of(app, person).position != hand.position
    return hand
