"""Check my hand."""

from typing import Any

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.games.core.game import Game, Phone
from scorekeeper.rules import SKIP, WILD, Color, RuleError, cards_missing, format_cards
from scorekeeper.rules.cards import NUMBERS, number_card
from scorekeeper.rules.standings import Standing
from scorekeeper.rules.variants import Variant

from ..core.responses import show
from ..core.taps import page_or_part, taps
from ..lists.links import link_values, linked_variant
from ..reference.views import own_players, steps_ahead
from .hand_check import TappedCards, deck_of, verdict

blueprint = Blueprint("checker", __name__)

_KEYS = {color: [number_card(color, number) for number in NUMBERS] for color in Color}


@blueprint.get("/check")
def checker() -> Response:
    variant = linked_variant()
    listed = link_values(variant)
    check = _check(variant, 0, listed)
    refused = check["hand"].refusal is not None
    return page_or_part("checker/checker.html", "checker/form.html", refused, **check)


@blueprint.get("/g/<token:address>/check")
def game_checker(game: Game, phone: Phone) -> ResponseReturnValue:
    own = own_players(game, phone)
    players = [s for s in game.standings.players if s.player in own] or game.standings.players
    step = min((step for standing in players for step in steps_ahead(game, standing)), default=0)
    check = _check(game.sheet.variant, step, {})
    if game.sheet.variant.advance.any_order:
        check["made_by"] = _made_by(game, [each for each in players if steps_ahead(game, each)])
    return show("checker/game.html", only_mine=len(own) == 1, **check)


def _made_by(game: Game, players: list[Standing]) -> dict[int, list[str]]:
    """By step, those who have made that phase and cannot lay it down again."""
    return {
        step: names
        for step in game.sheet.variant.steps
        if (names := [each.name for each in players if step not in steps_ahead(game, each)])
    }


def _check(variant: Variant, likely_step: int, listed: dict[str, Any]) -> dict[str, Any]:
    hand = TappedCards(deck_of(variant))
    for verb, text in (("add", request.args.get("cards", "")), *taps()):
        hand.tap(verb, text)
    step = request.args.get("phase", likely_step + 1, type=int) - 1
    if step not in variant.steps:
        step, hand.refusal = likely_step, RuleError("That phase is not in this list.")
    # With a free choice of phase, the question is which one to go for.
    compared = variant.steps if hand.cards and variant.advance.any_order else ()
    state = {**listed, "cards": format_cards(hand.cards)}
    return {
        "variant": variant,
        "step": step,
        "hand": hand,
        "verdict": verdict(hand.cards, variant.phase(step), hand.deck),
        "missing": [cards_missing(hand.cards, variant.phase(other)) for other in compared],
        "made_by": {},
        "keys": _KEYS,
        "action_keys": (WILD, SKIP),
        "listed": listed,
        "state": state,
        "address": url_for(str(request.endpoint), phase=step + 1, **state),
    }
