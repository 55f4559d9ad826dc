"""Finished digital hands, face up, with the decks that they were dealt from."""

from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.digital.hands import DealtHand, current_hand, finished_hand
from scorekeeper.games.digital.looking_back import marks_for, stretch_at
from scorekeeper.rules.moves import Discard, Hit, Lay
from scorekeeper.rules.table import Table, replay

from ..core.responses import show
from .fixed import refuse_spoiler
from .hint_text import hint_words

blueprint = Blueprint("replay", __name__, url_prefix="/g/<token:address>")


@blueprint.get("/hands")
def hands(game: Game, phone: Phone) -> ResponseReturnValue:
    hand = current_hand(game)
    in_play = hand is not None and not hand.table.over
    fingerprint = hand.table.deal.fingerprint if hand and in_play else None
    return show("play/hands.html", finished=game.deal - in_play, fingerprint=fingerprint)


@blueprint.get("/hands/<int(max=99999):number>")
def step(game: Game, phone: Phone, number: int) -> ResponseReturnValue:
    hand, moves = _asked_for(game, number)
    return _show(hand, moves, *_tables(hand, moves))


@blueprint.get("/hands/<int(max=99999):number>/marks")
def marks(game: Game, phone: Phone, number: int) -> ResponseReturnValue:
    """With no move named, it opens at the first mark."""
    hand, moves = _asked_for(game, number)
    stretch = stretch_at(hand, moves)
    found = {mark.after_moves: mark for mark in marks_for(game, phone, hand, stretch)}
    if "move" not in request.args:
        moves = min(found, default=0)
    before, table = _tables(hand, moves)
    # Past the last mark of a stretch comes the start of the next.
    edges = (stretch.start - 1, stretch.stop)
    stops = [*found, *(edge for edge in edges if 0 <= edge < len(hand.moves))]
    context: dict[str, Any] = {
        "marks": list(found),
        "stretch": stretch,
        "earlier": max((stop for stop in stops if stop < moves), default=None),
        "later": min((stop for stop in stops if stop > moves), default=None),
    }
    if mark := found.get(moves):
        best = mark.hint.move
        one_card = (best.card,) if isinstance(best, Hit | Discard) else ()
        context |= {
            "mark": mark,
            "played": table.play(mark.player, hand.moves[moves]).history[len(table.history)],
            "advice": hint_words(game, table.view(mark.player), mark.hint),
            "marked_cards": best.cards if isinstance(best, Lay) else one_card,
        }
    return _show(hand, moves, before, table, **context)


def _asked_for(game: Game, number: int) -> tuple[DealtHand, int]:
    """A hand that may be shown face up, and how many of its moves."""
    refuse_spoiler(game)
    hand = finished_hand(game, number) or abort(404)
    return hand, max(0, min(request.args.get("move", 0, type=int), len(hand.moves)))


def _tables(hand: DealtHand, moves: int) -> tuple[Table | None, Table]:
    """Before and after the last of this many moves."""
    table = replay(hand.table.seating, hand.table.deal, hand.moves[: max(0, moves - 1)])
    return (table, table.play(table.turn, hand.moves[moves - 1])) if moves else (None, table)


def _show(
    hand: DealtHand, moves: int, before: Table | None, table: Table, **context: Any
) -> ResponseReturnValue:
    return show(
        "play/replay.html",
        view=table.view(face_up=True),
        events=table.history[len(before.history) if before else 0 :],
        next_card=table.draw_pile[:1],
        deal=table.deal,
        number=hand.number,
        moves=moves,
        last=len(hand.moves),
        **context,
    )
