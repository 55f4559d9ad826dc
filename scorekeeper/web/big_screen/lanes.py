"""A game as a race, for templates/big_screen/race.html. It reads no database."""

from typing import NamedTuple

from flask_babel import gettext as _

from scorekeeper.games.core.game import Game
from scorekeeper.rules.standings import Standing, Status
from scorekeeper.rules.story.stakes import stakes
from scorekeeper.web.scoring.board_rows import last_mark

from ..scoring.board_rows import Row, board_rows
from ..text.nouns import absence_words, needs_words, phase_words
from ..text.numbers_dates import signed


class Lane(NamedTuple):
    """`at` counts the steps behind its token. `hands` has each one's points, when all move on."""

    row: Row
    at: int
    needs: str
    note: str
    last_hand: str
    hands: list[str]
    can_win: bool


def lanes(game: Game) -> list[Lane]:
    """The leader first."""
    standings, variant = game.standings, game.sheet.variant
    at_stake = stakes(game.sheet, standings)
    can_win = [standing.player for standing in at_stake.contenders] if at_stake else []
    if standings.status is Status.TIE_BREAK:
        can_win = list(standings.tied)
    return [
        Lane(
            row,
            at=len(variant.phases) - len(row.standing.needs),
            needs=_needs(game, row.standing),
            note=_note(game, row),
            last_hand=last_mark(row.last, variant.count_points),
            hands=_each_hand(game, row.standing.player) if variant.advance.together else [],
            can_win=row.standing.player in can_win,
        )
        for row in sorted(board_rows(game, None), key=lambda row: row.standing.rank)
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


def _note(game: Game, row: Row) -> str:
    misses, allowed = row.standing.misses, game.sheet.variant.misses_allowed
    if not row.standing.in_game:
        return ""
    if row.duty == "away":
        return _("sits out")
    if row.moved_on:
        return _("moved on")
    return _("miss %(misses)s of %(allowed)s", misses=misses, allowed=allowed) if misses else ""


def _each_hand(game: Game, player: int) -> list[str]:
    return [signed(hand[player].points) if player in hand else "" for hand in game.standings.lines]
