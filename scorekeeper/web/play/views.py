"""The digital table. Its templates get a seat's view, never the table."""

import time

from flask import Blueprint, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper import bots
from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.digital import playing
from scorekeeper.games.digital.hands import DealtHand, current_hand
from scorekeeper.rules import RuleError, parse_cards
from scorekeeper.rules.moves import Lay, parse_move
from scorekeeper.rules.options import draws, lays_of, suggested_lays
from scorekeeper.rules.seat_view import SeatView

from ..core.responses import command, done, show
from .fixed import refuse_spoiler
from .hint_text import hint_points, hint_words

blueprint = Blueprint("play", __name__, url_prefix="/g/<token:address>")


@blueprint.get("/table")
def table(game: Game, phone: Phone) -> ResponseReturnValue:
    refuse_spoiler(game)
    hand = current_hand(game)
    if hand is None:
        return show("play/lobby.html")
    view = playing.view_for(game, phone, hand)
    return show(
        "play/fixed_table.html" if game.fixed else "play/table.html",
        view=view,
        player=playing.player_at(game, phone, hand),
        position=hand.position,
        ready=hand.ready,
        not_ready=_not_ready(game, hand),
        notes=hand.fresh_notes,
        deserted=game.seat_plan and hand.deserted(game.seat_plan),
        draws=[str(draw) for draw in draws(view)],
        lays=suggested_lays(view),
        seconds_left=game.due_at and max(0, round(game.due_at - time.time())),
    )


@blueprint.post("/move")
def move(game: Game, phone: Phone) -> ResponseReturnValue:
    chosen = parse_move(request.form.get("move", ""))
    playing.make_move(game, phone, command(phone), _position(), chosen)
    return done("play.table")


@blueprint.post("/look")
def look(game: Game, phone: Phone) -> ResponseReturnValue:
    playing.look(game, phone, _position(), request.form.get("player", type=int))
    return done("play.table")


@blueprint.post("/hide")
def hide(game: Game, phone: Phone) -> ResponseReturnValue:
    playing.hide(game, phone)
    return done("play.table")


@blueprint.post("/next-hand")
def next_hand(game: Game, phone: Phone) -> ResponseReturnValue:
    playing.ask_for_next_hand(game, phone, _position(), now="now" in request.form)
    return done("play.table")


@blueprint.post("/timer")
def restart_timer(game: Game, phone: Phone) -> ResponseReturnValue:
    playing.restart_timer(game)
    return done("play.table")


@blueprint.post("/ways")
def ways(game: Game, phone: Phone) -> ResponseReturnValue:
    """The ways to lay down the cards that the player picked."""
    view = _own_turn(game, phone)
    cards = parse_cards(request.form.get("cards", ""))
    lays = lays_of(view, cards)
    if len(cards) > view.playable:
        raise RuleError("At this table you must discard to go out, so keep one card.")
    if not lays:
        raise RuleError("Those cards do not make your phase with none left over.")
    return jsonify(html=render_template("play/ways.html", view=view, lays=lays))


@blueprint.post("/hint")
def hint(game: Game, phone: Phone) -> ResponseReturnValue:
    if not (game.seat_plan and game.seat_plan.hints):
        raise RuleError("Hints are off in this game.")
    view = _own_turn(game, phone)
    best = bots.hint(view)
    # The hinted lay-down may use other cards than the suggested one does.
    lays = [best.move] if isinstance(best.move, Lay) else []
    return jsonify(
        words=hint_words(game, view, best),
        points=hint_points(best.move),
        html=render_template("play/ways.html", view=view, lays=lays),
    )


def _not_ready(game: Game, hand: DealtHand) -> list[int]:
    """The players whose phones have yet to ask for the next hand."""
    seats = game.seat_plan.seats if game.seat_plan else ()
    return [
        player for player, seat in enumerate(seats) if seat.phone and seat.phone not in hand.ready
    ]


def _position() -> str:
    return request.form.get("position", "")


def _own_turn(game: Game, phone: Phone) -> SeatView:
    hand = current_hand(game)
    view = hand and playing.view_for(game, phone, hand)
    if not (view and view.my_turn):
        raise RuleError("It is not your turn.")
    return view
