"""Finished digital hands, face up, with the decks that they were dealt from."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.digital.hands import current_hand, finished_hand
from scorekeeper.rules.table import replay

from ..core.responses import show

blueprint = Blueprint("replay", __name__, url_prefix="/g/<token:address>")


@blueprint.get("/hands")
def hands(game: Game, phone: Phone) -> ResponseReturnValue:
    hand = current_hand(game)
    in_play = hand is not None and not hand.table.over
    fingerprint = hand.table.deal.fingerprint if hand and in_play else None
    return show("play/hands.html", finished=game.deal - in_play, fingerprint=fingerprint)


@blueprint.get("/hands/<int(max=99999):number>")
def step(game: Game, phone: Phone, number: int) -> ResponseReturnValue:
    hand = finished_hand(game, number)
    if hand is None:
        abort(404)
    seating, deal = hand.table.seating, hand.table.deal
    moves = max(0, min(request.args.get("move", 0, type=int), len(hand.moves)))
    table = replay(seating, deal, hand.moves[:moves])
    earlier = len(replay(seating, deal, hand.moves[: moves - 1]).history) if moves else 0
    return show(
        "play/replay.html",
        view=table.view(face_up=True),
        events=table.history[earlier:],
        next_card=table.draw_pile[:1],
        deal=deal,
        moves=moves,
        last=len(hand.moves),
    )
