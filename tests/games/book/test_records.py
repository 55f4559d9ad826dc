from collections import Counter
from random import Random

import pytest

from scorekeeper.games.book.people import People
from scorekeeper.games.book.records import Records, separate
from scorekeeper.games.core.seat_plan import Holder, SeatPlan
from scorekeeper.rules import RuleError, parse_phase
from scorekeeper.rules.sheet import edits
from scorekeeper.rules.standings import standings
from tests.support.databases import on_both_databases
from tests.support.past_games import store_game
from tests.support.sheets import played, random_game, sheet_of

PERSON, COMPUTER = Holder(phone=1), Holder(level="easy", ever_computer=True)


@pytest.fixture(autouse=True)
def _context(app):
    with app.app_context():
        yield


def win(*names):
    """The first of them wins, and the rest finish in order."""
    hand = " ".join(f"m{5 * place}" for place in range(len(names)))
    return sheet_of(hand, phases=1, names=names)


def table(solo=False):
    book = Records("phone")
    rows = book.table(book.games(solo))
    return {r.name: (r.games, r.wins, r.hands, r.points, r.outs) for r in rows}


def details(name):
    book = Records("phone")
    record = next(record for record in book.table(book.games(False)) if record.name == name)
    attempts = [(row.number or str(row.phase), row.tries, row.made) for row in record.attempts()]
    return attempts, book.rivalries(record)


@on_both_databases
def test_records_match_three_games_worked_out_on_paper():
    store_game("phone", sheet_of("m0 x80 m15", "x60 m0 x55", "m0 m10 x90", phases=2))
    store_game("phone", sheet_of("m0 x70", "m0 m20", phases=(2, 4), names=("Ben", "ana ")))
    store_game("phone", sheet_of("m0 x50", "m5 m0", phases=2, advance="every_hand"))
    assert table() == {
        "Ana": (3, 2, 7, 155, 3),
        "Ben": (3, 1, 7, 140, 4),
        "Cy": (1, 0, 3, 160, 0),
    }
    assert details("Ana") == ([(1, 2, 2), (2, 5, 3)], [("Ben", 2, 0, 1), ("Cy", 1, 0, 0)])


def test_records_match_a_plain_count_of_random_games():
    expected, ahead = {}, Counter()
    for seed in range(40):
        sheet = random_game(Random(seed))
        store_game("phone", sheet)
        final, ranks = standings(sheet), {}
        for player, who in enumerate(sheet.players):
            if entries := [hand[player] for hand in sheet.hands if player in hand]:
                points = [entry.points for entry in entries]
                game = (1, final.winner == player, len(points), sum(points), points.count(0))
                so_far = expected.get(who.name, (0,) * 5)
                expected[who.name] = tuple(map(sum, zip(so_far, game, strict=True)))
                ranks[who.name] = final.of(player).rank
        ahead.update(name for name, rank in ranks.items() if ranks.get("Ana", 99) < rank)
    assert table() == expected
    assert Counter({rival.name: rival.ahead for rival in details("Ana")[1]}) == ahead


def test_unfinished_deleted_and_other_phones_games_do_not_count():
    store_game("phone", sheet_of("m0 x50"))
    store_game("phone", sheet_of("m0 m0", phases=1))
    store_game("phone", edits.end_early(sheet_of(names=("Ana", "Ben"))))
    store_game("phone", win("Ana", "Ben"), deleted_at=1.0)
    store_game("another", win("Ana", "Ben"))
    assert table() == {}


def test_a_shared_first_place_is_a_draw():
    store_game("phone", edits.end_early(sheet_of("m0 m5", "m5 m0")))
    assert table() == {"Ana": (1, 0, 2, 5, 1), "Ben": (1, 0, 2, 5, 1)}
    assert details("Ana")[1] == [("Ben", 0, 1, 0)]


def test_a_late_joiner_is_not_charged_their_starting_total():
    store_game("phone", played(edits.join(sheet_of("m0 x50", phases=2), "Cy", 1, 300), "m0 s m10"))
    assert table() == {"Ana": (1, 1, 2, 0, 2), "Ben": (1, 0, 1, 50, 0), "Cy": (1, 0, 1, 10, 0)}


def test_computer_players_have_no_record_and_solo_games_are_kept_apart():
    store_game("phone", win("Ana", "Robo"), SeatPlan((PERSON, COMPUTER)))
    taken_back = Holder(phone=2, ever_computer=True)
    store_game("phone", win("Cy", "Ben", "Ana"), SeatPlan((taken_back, PERSON, PERSON)))
    assert table() == {"Ben": (1, 0, 1, 5, 0), "Ana": (1, 0, 1, 10, 0)}
    assert table(solo=True) == {"Ana": (1, 1, 1, 0, 1)}
    assert details("Ben")[1] == [("Ana", 1, 0, 0)]


def test_two_copies_of_a_game_count_once_as_last_changed():
    store_game("phone", win("Ben", "Ana"), uid="same", updated_at=2.0)
    store_game("phone", win("Ana", "Ben"), uid="same", updated_at=1.0)
    store_game("phone", sheet_of("m0 x50"), uid="same", updated_at=3.0)
    assert table() == {"Ben": (1, 1, 1, 0, 1), "Ana": (1, 0, 1, 5, 0)}


def test_attempts_go_by_the_phase_and_not_by_its_place_in_a_list():
    own = (parse_phase("color 5"), parse_phase("run 7"))
    store_game("phone", sheet_of("x50 m0", "m0 x50", "m0 x50", phases=own))
    store_game("phone", sheet_of("m0 x50", phases=(4,)))
    store_game("phone", sheet_of("m0@0 x50", phases=(4,), advance="any_order"))
    assert details("Ana")[0] == [(4, 2, 2), ("color 5", 2, 1)]


@on_both_databases
def test_merged_names_are_one_person_until_separated():
    for name in ("Ana", "Annie", "Nan"):
        store_game("phone", win(name, "Ben"))
    Records("phone").merge("nan", into="Annie")
    Records("phone").merge("Annie", into="Ana")
    Records("phone").merge("Ana", into="Nan")
    assert table() == {"Ana": (3, 3, 3, 0, 3), "Ben": (3, 0, 3, 15, 0)}
    assert Records("phone").other_names("ana") == ["Annie", "Nan"]
    separate("phone", "Annie")
    assert {name: row[0] for name, row in table().items()} == {"Ana": 1, "Annie": 2, "Ben": 3}


def test_two_players_of_one_game_cannot_be_merged():
    store_game("phone", win("Ana", "Ben"))
    with pytest.raises(RuleError, match="Ben and Ana played in the same game"):
        Records("phone").merge("Ben", into="Ana")


def test_merged_names_that_later_meet_count_that_game_once():
    store_game("phone", win("Ana", "Ben"))
    store_game("phone", win("Annie", "Ben"))
    Records("phone").merge("Annie", into="Ana")
    store_game("phone", win("Ana", "Annie"))
    assert table()["Ana"] == (3, 3, 3, 0, 3)


def test_names_merged_in_a_circle_are_one_person():
    people = People({"ana": "Annie", "annie": "Ana", "nan": "Annie"})
    assert {people[name] for name in ("Ana", "Annie", "Nan")} == {"ana"}
