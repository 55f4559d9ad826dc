"""Joining a book, for books made at random."""

from dataclasses import replace
from random import Random

import pytest
from sqlalchemy import select

from scorekeeper.games.book import cover, members
from scorekeeper.games.book.people import count_as, people_of
from scorekeeper.games.book.saved_lists import lists_of, save_rules
from scorekeeper.games.core.books import book_of, shelve
from scorekeeper.games.core.game import Role
from scorekeeper.rules.variants import Variant
from scorekeeper.store.models import BookGameRow, db
from tests.support.databases import on_both_databases
from tests.support.past_games import store_game
from tests.support.sheets import sheet_of

NAMES = ["Ana", "Annie", "Ben", "Bea"]
TITLES = ["Sunday", "Sunday (2)", "x" * 40]


def fill(device, games, rng):
    book = book_of(device)
    shelve(
        [
            {
                "book_id": book,
                "game_id": game,
                "role": rng.randrange(4),
                "listed": rng.random() < 0.7,
            }
            for game in rng.sample(games, 4)
        ]
    )
    for title in rng.sample(TITLES, 2):
        rules = {"name": rng.choice([title, title.upper()]), "phases": [rng.randint(1, 2)]}
        save_rules(device, Variant.from_keyed(rules))
    for name in rng.sample(NAMES, 2):
        count_as(device, name.lower(), rng.choice([other for other in NAMES if other != name]))


def contents(device):
    held = db.session.scalars(select(BookGameRow).filter_by(book_id=book_of(device)))
    games = {row.game_id: (row.role, row.listed) for row in held}
    return games, {row.name: row.variant for row in lists_of(device)}, people_of(device).aliases


def join(device, member):
    assert members.join(device, cover.own_book(member).token)


@on_both_databases
@pytest.mark.parametrize("shared", [False, True])
def test_nothing_is_lost_no_role_is_made_up_and_twice_is_once(app, shared):
    with app.app_context():
        games = [store_game("host", sheet_of("m0 x50", names=("Gus", "Hal"))).id for _ in range(6)]
        for seed in range(12):
            rng, mover, stayer, member = Random(seed), f"m{seed}", f"s{seed}", f"t{seed}"
            for device in (mover, member):
                fill(device, games, rng)
            if shared:
                join(stayer, mover)
            theirs, ours = contents(mover), contents(member)
            join(mover, member)
            held, lists, aliases = merged = contents(member)
            assert contents(mover) == merged

            assert held.keys() == theirs[0].keys() | ours[0].keys()
            for game, (role, listed) in held.items():
                brought, had = (book[0].get(game, (0, False)) for book in (theirs, ours))
                most = Role.PLAYER if shared else Role.HOST
                assert (role, listed) == (max(had[0], min(brought[0], most)), had[1] or brought[1])
            assert lists.items() >= ours[1].items()
            assert len({name.lower() for name in lists}) == len(lists_of(member))
            for name, rules in theirs[1].items():
                twins = [n for n, kept in lists.items() if replace(kept, name=name) == rules]
                assert any(twin.lower().startswith(name[:30].lower()) for twin in twins), seed
            assert aliases.items() >= ours[2].items()
            people = people_of(member)
            for key in theirs[2].keys() - ours[2].keys():
                assert people[key] == people[theirs[2][key]], seed

            if shared:
                assert contents(stayer) == theirs
                assert members.leave(mover)
                join(mover, stayer)
            join(mover, member)
            assert contents(member) == merged, seed
