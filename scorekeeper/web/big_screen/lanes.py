"""A game as a race, for templates/big_screen/race.html. It reads no database."""

from typing import NamedTuple

from flask_babel import gettext as _

from scorekeeper.games.core.game import Game
from scorekeeper.rules.standings import Standing, Status
from scorekeeper.rules.story.stakes import stakes

from ..scoring.board import duty, moved_on
from ..text.nouns import absence_words, entry_mark, needs_words, phase_words
from ..text.numbers_dates import signed


class Lane(NamedTuple):
    """`at` counts the steps behind its token. `hands` has each one's points, when all move on."""

    standing: Standing
    at: int
    needs: str
    note: str
    last_hand: str
    hands: list[str]
    leads: bool
    can_win: bool


def lanes(game: Game) -> list[Lane]:
    """The leader first."""
    standings, variant = game.standings, game.sheet.variant
    at_stake = stakes(game.sheet, standings)
    can_win = [standing.player for standing in at_stake.contenders] if at_stake else []
    if standings.status is Status.TIE_BREAK:
        can_win = list(standings.tied)
    all_level = all(standing.rank == 1 for standing in standings.players if standing.in_game)
    return [
        Lane(
            standing,
            at=len(variant.phases) - len(standing.needs),
            needs=_needs(game, standing),
            note=_note(game, standing),
            last_hand=_last_hand(game, standing.player),
            hands=_each_hand(game, standing.player) if variant.advance.together else [],
            leads=standing.rank == 1 and not all_level,
            can_win=standing.player in can_win,
        )
        for standing in sorted(standings.players, key=lambda standing: standing.rank)
    ]


def _needs(game: Game, standing: Standing) -> str:
    variant = game.sheet.variant
    if not standing.in_game:
        return absence_words(standing)
    if standing.step is not None:
        return phase_words(variant.phase(standing.step))
    if standing.needs:
        return needs_words(variant, standing.needs)
    return _("Completed every phase")


def _note(game: Game, standing: Standing) -> str:
    if not standing.in_game:
        return ""
    if duty(game, standing.player) == "away":
        return _("sits out")
    if moved_on(game.standings, standing.player):
        return _("moved on")
    if not standing.misses:
        return ""
    allowed = game.sheet.variant.misses_allowed
    return _("miss %(misses)s of %(allowed)s", misses=standing.misses, allowed=allowed)


def _last_hand(game: Game, player: int) -> str:
    lines, points = game.standings.lines, game.sheet.variant.count_points
    line = lines[-1].get(player) if lines else None
    if line is None:
        return ""
    return signed(line.points, plus=True) if line.points else entry_mark(line.entry, points)


def _each_hand(game: Game, player: int) -> list[str]:
    return [signed(hand[player].points) if player in hand else "" for hand in game.standings.lines]
