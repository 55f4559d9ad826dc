"""Taking the key pad's entries, and answering with a question where there is one."""

from flask import Blueprint, jsonify, request
from flask.typing import ResponseReturnValue

from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.core.tokens import digest
from scorekeeper.games.scoring import entering
from scorekeeper.games.scoring.entering import (
    DisagreementError,
    DoubtError,
    EarlyError,
    WhichHandError,
)

from ..text.nouns import error_words
from . import hand_form
from .entry_questions import clash_words, doubts_words, waiting_words
from .keypad import entry_code
from .sent_tap import read_tap

blueprint = Blueprint("entry", __name__, url_prefix="/g/<token:address>")
blueprint.add_url_rule(
    "/hand/<int(min=1, max=9999):number>", view_func=hand_form.hand, methods=["GET", "POST"]
)


@blueprint.post("/entries")
def save(game: Game, phone: Phone) -> ResponseReturnValue:
    tap_id, tap = read_tap(request.get_data())
    try:
        game = entering.enter(game, phone, digest(phone.id, tap_id), tap)
    except DisagreementError as clash:
        earlier = {player: entry_code(entry) for player, entry in clash.earlier.items()}
        return _ask(game, "clash", clash_words(game, clash.earlier), earlier=earlier)
    except DoubtError as doubt:
        return _ask(game, "doubt", doubts_words(game, doubt.found, tap.entries))
    except EarlyError as early:
        return _ask(game, "early", waiting_words(early.sheet))
    except WhichHandError as unknown:
        return _ask(game, "which", error_words(unknown), moved=unknown.moved)
    return jsonify(revision=game.revision)


def _ask(game: Game, question: str, words: str, **more: object) -> ResponseReturnValue:
    state = {"seq": game.seq, "open": game.sheet.open_hand}
    return jsonify(question=question, error=words, **state, **more), 409
