from collections import Counter
from itertools import count

import pytest

from scorekeeper.bots import LEVELS
from scorekeeper.bots.arena import Results, play_games
from scorekeeper.rules import RuleError
from scorekeeper.rules.moves import DRAW, TAKE, Discard
from scorekeeper.rules.phase_lists import MASTER
from scorekeeper.rules.variants import Advance, Variant

EASY, MEDIUM, HARD = LEVELS.values()
SHORT = Variant((1, 2))


def test_two_easy_players_match_the_known_length_of_a_game():
    results = play_games([EASY, EASY], 60)
    assert results.hands_per_game == pytest.approx(11.3, abs=0.4)
    assert results.turns_per_hand == pytest.approx(17.1, abs=0.8)


@pytest.mark.parametrize(("bot", "games", "least"), [(MEDIUM, 80, 0.55), (HARD, 25, 0.75)])
def test_the_higher_levels_beat_easy(bot, games, least):
    assert play_games([bot, EASY], games).win_rate(0) >= least


@pytest.mark.parametrize("advance", Advance)
def test_every_way_to_advance_is_played_to_a_winner(advance):
    variant = Variant(MASTER[:3], advance, wild_points=20, must_discard=True)
    results = play_games([EASY, MEDIUM, HARD], 3, variant=variant)
    assert sum(results.wins) == results.games == 3


def test_a_player_moves_one_seat_along_after_each_game():
    seats = []

    def watched(view, rng):
        if view.player not in seats[-1:]:
            seats.append(view.player)
        return EASY(view, rng)

    play_games([watched, EASY, EASY], 6, variant=SHORT)
    assert seats == [0, 2, 1, 0, 2, 1]


def test_the_seed_alone_decides_the_games_whatever_the_workers():
    def play(seed, workers):
        results = play_games([EASY, MEDIUM], 20, seed, SHORT, workers, progress=batches.append)
        return results.wins, results.hands, results.turns_per_hand

    batches = []
    assert play(1, workers=1) == play(1, workers=2) != play(2, workers=1)
    assert sum(batches) == 60


def test_a_turn_is_timed_over_all_of_its_moves():
    results = play_games([EASY, EASY], 1, clock=count().__next__)
    assert min(results.turn_times[0]) == 2_000_000 < max(results.turn_times[0])


def test_the_interval_and_the_percentile_follow_their_definitions():
    results = Results([81, 0], [Counter({100: 990, 5000: 9, 9000: 1}), Counter()], games=263)
    assert results.interval(0) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert results.interval(1)[0] == pytest.approx(0)
    assert [results.turn_ms(0, share) for share in (0.5, 0.995, 1)] == [0.1, 5, 9]


def test_a_player_that_cheats_or_stalls_stops_the_arena():
    def stall(view, rng):
        return Discard(view.drawn) if view.has_drawn else TAKE

    with pytest.raises(RuleError, match="already drawn"):
        play_games([lambda view, rng: DRAW, EASY], 1)
    with pytest.raises(RuleError, match="has not ended"):
        play_games([stall, stall], 1)
