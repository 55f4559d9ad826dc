import pytest

from scorekeeper.games.core.host import Rate
from tests.support.person import text_of
from tests.support.phones import guest_of


def test_blank_fields_are_ignored_and_names_are_trimmed(ana):
    ana.start("", "  Zoë ", "", "李雷", dealer=3)
    assert [seat["name"] for seat in ana.seats()] == ["Zoë", "李雷"]
    assert "李雷 deals" in ana.rows()[1]


@pytest.mark.parametrize(
    ("fields", "rules", "first_row"),
    [
        ({"variant": "ten_hands"}, "Ten hands", "Phase 1 Ana"),
        ({"variant": "first", "count": 3}, "Phases 1 to 3", "Phase 1 Ana"),
        ({"variant": "even"}, "Even phases", "Phase 2 Ana deals Set of 3 + run of 4"),
        ({"variant": "odd", "advance": "every_hand"}, "Odd phases · one hand each", "Phase 1"),
        ({"variant": "chosen", "chosen": [8, 4]}, "2 phases", "Phase 4 Ana deals Run of 7"),
        ({"variant": "master"}, "Master", "Phase 1 Ana deals 4 sets of 2"),
        ({"variant": "eleven"}, "Phases 11 to 20", "Phase 11 Ana deals 4 sets of 2"),
        ({"variant": "random"}, "10 phases", "Phase 1 Ana"),
        ({"variant": "own:color run 4;3"}, "2 phases", "Phase 1 Ana deals Color run of 4"),
        (
            {"variant": "even", "advance": "any_order"},
            "Even phases · any order",
            "0/5 Ana deals Needs 2, 4, 6, 8, 10",
        ),
    ],
)
def test_each_variant_starts_on_its_own_first_phase(ana, fields, rules, first_row):
    assert text_of(ana.start(**fields)).startswith(f"Hand 1 {rules} Invite")
    assert ana.rows()[0].startswith(first_row)


@pytest.mark.parametrize(
    ("names", "fields", "reason"),
    [
        (["Ana"], {}, "needs 2 to 12 players"),
        (["Ana", "", "", "", "ana "], {}, "Two players are called ana"),
        (["Ana", "B" * 41], {}, "at most 40 characters"),
        (["Ana", "Ben"], {"dealer": 2}, "first dealer must be one of the players"),
        (["Ana", "Ben"], {"variant": "chosen"}, "Tick the phases"),
        (["Ana", "Ben"], {"variant": "own:run 11"}, "at most 10 cards"),
    ],
)
def test_a_refused_set_up_says_why_and_keeps_the_names(ana, names, fields, reason):
    reply = ana.start(*names, **fields)
    assert reply.status_code == 422
    assert reason in text_of(reply)
    assert all(f'value="{name}"' in reply.text for name in names if name)


def test_a_new_game_leaves_the_old_one_and_offers_its_names(ana, person):
    ana.start("Ana", "Ben")
    ana.score("m0 x50")
    ana.start("Cy", "ana")
    assert "Carry on Cy, ana Hand 1 · just now Ana, Ben Hand 2" in ana.read("/")
    assert "Add a player Cy ana Ben Rules" in ana.read("/new")
    assert "Carry on" not in person().read("/")


def test_a_rematch_keeps_the_table_and_its_phones_and_moves_the_deal(ana, person):
    ana.start("Ana", "Ben", "Cy", variant="even")
    ben = guest_of(ana, person, player=1)
    ana.score("m0 m5 x50")
    ana.post("players/2", action="leave")
    old = ana.game
    ana.post("rematch")
    ben.post("rematch")
    assert ben.game == ana.game != old
    assert ben.rows() == [
        "Phase 2 Ben deals Set of 3 + run of 4 0 1st Went out",
        "Phase 2 Ana starts Set of 3 + run of 4 0 1st Went out",
    ]


def test_new_games_are_limited_for_each_address(ana, monkeypatch):
    monkeypatch.setattr("scorekeeper.web.core.limits.NEW_GAMES", Rate(2, minutes=60))
    assert [ana.start().status_code for _ in range(3)] == [200, 200, 429]


def test_the_rules_of_ten_hands_show_that_everyone_moves_on(ana):
    ana.start(variant="ten_hands")
    assert 'value="every_hand" checked' in ana.get("rules").text


def test_a_set_up_sent_twice_starts_one_game_until_that_is_played(ana):
    games = []
    for _ in range(3):
        assert ana.start(seed="same").url == ana.start(seed="same").url
        games.append(ana.game)
        ana.score("m0 x50")
    assert len(set(games)) == 3
