"""The reference: phases, card values and answers, with or without a game."""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.games.core.game import Game, Phone
from scorekeeper.rules import parse_phase
from scorekeeper.rules.standings import Standing
from scorekeeper.rules.variants import Variant

from ..core import limits
from ..core.responses import show
from ..core.taps import page_or_part
from ..lists.links import linked_variant
from .answers import topics
from .paper_card import cards_on_a_sheet
from .search import MAX_QUESTION, search

blueprint = Blueprint("reference", __name__)


@blueprint.get("/phases")
def phases() -> str:
    """The same for every device, so that it can be kept for use offline."""
    return render_template("reference/phases.html", variant=Variant())


@blueprint.get("/phases/one")
def one_phase() -> Response:
    phase = parse_phase(request.args.get("phase", ""))
    limits.spend(limits.ODDS)
    return page_or_part(
        "reference/one_phase.html", "reference/facts.html", phase=phase, variant=linked_variant()
    )


@blueprint.get("/phases/answers")
def answers() -> Response:
    """For a script: what a question finds, or with no question every answer."""
    variant, question = linked_variant(), request.args.get("q", "").strip()[:MAX_QUESTION]
    return page_or_part(
        "reference/search.html",
        "reference/found.html",
        variant=variant,
        question=question,
        found=search(topics(variant), question) if question else [],
    )


@blueprint.get("/phases/card")
def card() -> str:
    variant = linked_variant()
    return render_template("reference/card.html", variant=variant, copies=cards_on_a_sheet(variant))


@blueprint.get("/g/<token:address>/phases")
def game_phases(game: Game, phone: Phone) -> ResponseReturnValue:
    variant = game.sheet.variant
    players = [
        [standing for standing in game.standings.players if step in steps_ahead(game, standing)]
        for step in variant.steps
    ]
    return show(
        "reference/game.html", variant=variant, players=players, own=own_players(game, phone)
    )


def steps_ahead(game: Game, standing: Standing) -> tuple[int, ...]:
    """The phases that a player may lay down next."""
    if standing.player in game.standings.tied and game.standings.status == "tie_break":
        return (game.sheet.variant.steps[-1],)
    if not standing.in_game:
        return ()
    return standing.needs if game.sheet.variant.advance.any_order else standing.needs[:1]


def own_players(game: Game, phone: Phone) -> list[int]:
    if game.seat_plan:
        return game.seat_plan.held_by(phone.id)
    return [] if phone.player is None else [phone.player]
