"""What the lesson's coach says. It reads only the seat's view, so it fits wherever play has got."""

from typing import NamedTuple

from flask_babel import gettext as _

from scorekeeper.bots.teaching import coached_move
from scorekeeper.games.core.game import Game
from scorekeeper.rules.moves import TAKE, Discard, Hit, Move
from scorekeeper.rules.options import suggested_lays
from scorekeeper.rules.seat_view import Action, SeatView

from ..text.nouns import card_words
from .hint_text import hint_points

_SELECTED = '#hand [aria-pressed="true"]'


class Line(NamedTuple):
    """One sentence, and selectors for what to tap. The last line whose `when` matches is said."""

    words: str
    points: str = ""
    when: str = "body"


def coach_lines(game: Game, view: SeatView) -> list[Line]:
    if view.player is None:
        return [Line(_("Tap the button to see your cards."), ".cover button")]
    other = game.name(view.others[0].player)
    if not view.my_turn:
        return [Line(_("Now watch %(name)s play.", name=other))]
    if suggested_lays(view):
        return [
            Line(_("You have two sets of three, so tap Lay down!"), "#act"),
            Line(_("Tap that card again to put it back."), _SELECTED, _SELECTED),
        ]
    move = coached_move(view)
    if not isinstance(move, Hit | Discard):
        return [Line(_draw_words(view, move, other), hint_points(move)[0])]
    card, place = hint_points(move)
    first, then = (
        _hit_words(view, move, other) if isinstance(move, Hit) else _throw(view, move, other)
    )
    return [Line(first, card), Line(then, place, f'{_SELECTED}[data-card="{move.card}"]')]


def _draw_words(view: SeatView, move: Move, other: str) -> str:
    if move == TAKE:
        return _("You can use that %(card)s, so tap it!", card=card_words(view.discards[-1]))
    if view.history[-1].action is Action.LOST_TURN and view.history[-1].player != view.player:
        return _("%(name)s misses a turn, so draw again!", name=other)
    if len(view.history) == 1:
        return _("Tap the pile to start collecting two sets of three.")
    return _("Tap the pile to draw a card.")


def _hit_words(view: SeatView, move: Hit, other: str) -> tuple[str, str]:
    then = _("Now tap the marked set: that is called a hit.")
    if move.card.is_wild:
        return _("A Wild can be any number, so tap it."), then
    card = card_words(move.card)
    if move.owner == view.player:
        return _("Tap your %(card)s, which matches your set.", card=card), then
    return _("Tap your %(card)s, which matches %(name)s's set.", card=card, name=other), then


def _throw(view: SeatView, move: Discard, other: str) -> tuple[str, str]:
    then = _("Now tap the marked pile to throw it away.")
    if len(view.hand) == 1:
        return _("Tap your last card!"), _("Now tap the marked pile, and you win!")
    if move.card.is_skip:
        return _("Tap your Skip, which makes %(name)s miss a turn.", name=other), then
    return _("You do not need your %(card)s, so tap it.", card=card_words(move.card)), then
