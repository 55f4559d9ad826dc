"""Taking the key pad's entries, and answering with a question where there is one."""

from typing import Annotated

from flask import Blueprint, abort, jsonify, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field, ValidationError

from scorekeeper.games.core.events import Entries
from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.core.tokens import digest
from scorekeeper.games.scoring import entering
from scorekeeper.games.scoring.entering import (
    DisagreementError,
    DoubtError,
    EarlyError,
    Tap,
    WhichHandError,
)
from scorekeeper.rules.sheet import MAX_PLAYERS

from ..text.nouns import error_words
from . import hand_form
from .entry_questions import clash_words, doubts_words, waiting_words
from .keypad import entry_code, parse_code

blueprint = Blueprint("entry", __name__, url_prefix="/g/<token:address>")
blueprint.add_url_rule(
    "/hand/<int(min=1, max=9999):number>", view_func=hand_form.hand, methods=["GET", "POST"]
)

Codes = Annotated[dict[int, str], Field(max_length=MAX_PLAYERS)]


class SentTap(BaseModel):
    """A `Tap` as static/js/outbox/outbox.js sends it."""

    id: Annotated[str, Field(max_length=64)]
    hand: int
    entries: Codes
    expected: Codes
    sure: bool = False
    seen: int | None = None
    guessed: bool = False
    waited: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0


@blueprint.post("/entries")
def save(game: Game, phone: Phone) -> ResponseReturnValue:
    try:
        sent = SentTap.model_validate_json(request.get_data())
    except ValidationError:
        abort(400)
    entries, expected = _parsed(sent.entries), _parsed(sent.expected)
    tap = Tap(sent.hand, entries, expected, sent.sure, sent.seen, sent.guessed, sent.waited)
    try:
        game = entering.enter(game, phone, digest(phone.id, sent.id), tap)
    except DisagreementError as clash:
        earlier = {player: entry_code(entry) for player, entry in clash.earlier.items()}
        return _ask(game, "clash", clash_words(game, clash.earlier), earlier=earlier)
    except DoubtError as doubt:
        return _ask(game, "doubt", doubts_words(game, doubt.found, entries))
    except EarlyError as early:
        return _ask(game, "early", waiting_words(early.sheet))
    except WhichHandError as unknown:
        return _ask(game, "which", error_words(unknown), moved=unknown.moved)
    return jsonify(revision=game.revision)


def _parsed(codes: dict[int, str]) -> Entries:
    return {player: parse_code(code) for player, code in codes.items()}


def _ask(game: Game, question: str, words: str, **more: object) -> ResponseReturnValue:
    state = {"seq": game.seq, "open": game.sheet.open_hand}
    return jsonify(question=question, error=words, **state, **more), 409
