from dataclasses import replace
from random import Random

from scorekeeper.rules.sheet import edits
from scorekeeper.rules.standings import standings
from scorekeeper.rules.story.highlights import Feat, Highlight, highlights
from tests.support.sheets import played, random_game, sheet_of

EVENING = ("x50 m0 m5", "x60 m0 x50", "x120 m0 x50", "m0 x50 x50", "m0 x50 x50")
EVENING += ("m0 x50 m5", "m0 x50 m5")


def told(sheet):
    return highlights(sheet, standings(sheet))


def test_an_evening_has_the_highlights_that_its_sheet_shows():
    assert told(sheet_of(*EVENING, phases=4)) == {
        Highlight.MOST_OUT: [Feat(0, 4)],
        Highlight.COMEBACK: [Feat(0, 2, hand=4, rank=3)],
        Highlight.STUCK: [Feat(1, 4, hand=7, step=3), Feat(2, 4, hand=5, step=1)],
        Highlight.STREAK: [Feat(0, 4, hand=7)],
        Highlight.HEAVIEST_HAND: [Feat(0, 120, hand=3)],
    }


def test_a_short_game_has_nothing_to_tell():
    assert told(sheet_of("m0 x50", "x50 m0")) == {}


def test_what_three_players_share_is_no_highlight():
    assert Highlight.STREAK not in told(sheet_of(*["m0 m5 m5"] * 3))


def test_sitting_out_neither_lengthens_nor_ends_being_stuck():
    sheet = sheet_of("m0 m5 x50", "m0 m5 s", "m0 m5 x50")
    assert told(sheet)[Highlight.STUCK] == [Feat(2, 2, hand=3, step=0)]


def test_nobody_is_stuck_when_everyone_moves_on():
    assert Highlight.STUCK not in told(sheet_of(*["m0 x50"] * 3, advance="every_hand"))


def test_moving_up_because_somebody_left_is_no_comeback():
    sheet = edits.leave(sheet_of(*["m0 m5 m10"] * 3), 0)
    assert Highlight.COMEBACK not in told(played(sheet, "- m0 m5"))


def test_hands_after_the_end_of_the_game_are_left_out():
    sheet = sheet_of("m0 x50", "x50 m0", "m5 x200", phases=2)
    corrected = edits.enter(sheet, 2, {0: sheet.entry(3, 0)})
    assert Highlight.HEAVIEST_HAND in told(sheet)
    assert Highlight.HEAVIEST_HAND not in told(corrected)


def test_a_comeback_starts_from_the_rank_that_the_board_showed():
    comebacks = 0
    for seed in range(200):
        sheet = random_game(Random(seed))
        if all(player.joined == 1 and player.left is None for player in sheet.players):
            for feat in told(sheet).get(Highlight.COMEBACK, []):
                then = standings(replace(sheet, hands=sheet.hands[: feat.hand]))
                assert then.of(feat.player).rank == feat.rank, seed
                assert standings(sheet).of(feat.player).rank < feat.rank, seed
                comebacks += 1
    assert comebacks > 50
