"""A spreadsheet's preview, its questions, and the import that it leads to.

The server keeps nothing between these: each form carries the spreadsheet and the answers so far.
"""

from base64 import b64decode, b64encode
from functools import lru_cache
from typing import Any

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.games.files.spreadsheets import importing, imports
from scorekeeper.games.files.spreadsheets.dated_rows import Dated, dated
from scorekeeper.games.files.spreadsheets.dates import Order
from scorekeeper.games.files.spreadsheets.matching import Change, changes_in
from scorekeeper.games.files.spreadsheets.reading import read_spreadsheet
from scorekeeper.games.files.spreadsheets.results import Results

from ..core import limits
from ..core.access import deleter, file_keeper
from ..core.device import device
from ..core.responses import done, wants_json
from .opened import open_game
from .steps import in_steps

NOT_KNOWN = "none"
NO_CORRECTION = "no"

# Each step of an import brings the same bytes again.
_read = lru_cache(2)(read_spreadsheet)


def kept_content() -> bytes:
    try:
        return b64decode(request.form.get("kept", ""))
    except ValueError:
        abort(400)


def opened(content: bytes) -> ResponseReturnValue:
    results = _read(content)
    if not isinstance(results, Results):
        limits.spend(limits.NEW_GAMES)
        return open_game(results.model_copy(deep=True))
    order = results.order or {each.value: each for each in Order}.get(request.form.get("order", ""))
    if order is None:
        return _page("book/spreadsheet_order.html", content, example=results.example)
    games, faults = dated(results, order)
    changes, winners = changes_in(games, device(), file_keeper()), _winners(games)
    if "import" in request.form and all(_is_settled(change, winners) for change in changes):
        return _import(games, changes, winners)
    if wants_json():
        # There is no step to take, so the form is sent whole and gets the questions.
        return {"done": 0, "total": 0}
    return _page(
        "book/spreadsheet_preview.html",
        content,
        order=order,
        import_id=imports.new_id(),
        changes=changes,
        known=len(games) - len(changes),
        winners=winners,
        faults=faults,
        left_out=results.left_out,
        guessed=results.guessed,
        NOT_KNOWN=NOT_KNOWN,
        NO_CORRECTION=NO_CORRECTION,
    )


def _page(template: str, content: bytes, **context: Any) -> str:
    return render_template(template, kept=b64encode(content).decode(), **context)


def _winners(games: list[Dated]) -> dict[str, int | None]:
    """The answers that have been given, by each game's `uid`."""
    winners = {}
    for game in games:
        answer = request.form.get(f"won-{game.uid}")
        choices: dict[str, int | None] = {str(seat): seat for seat in game.result.sheet.seats}
        if answer == NOT_KNOWN or answer in choices:
            winners[game.uid] = choices.get(answer)
    return winners


def _corrects(game: Dated) -> str | None:
    """The answer: the address of a game, or `NO_CORRECTION`."""
    return request.form.get(f"corrects-{game.uid}")


def _is_settled(change: Change, winners: dict[str, int | None]) -> bool:
    game, earlier = change.game, change.earlier
    answered = earlier is None or _corrects(game) in (earlier.address, NO_CORRECTION)
    return answered and (game.result.says_who_won or game.uid in winners)


def _import(
    games: list[Dated], changes: list[Change], winners: dict[str, int | None]
) -> ResponseReturnValue:
    import_id = imports.id_to_use(request.form["import"], device(), deleter())
    corrections = {game.uid for game in games if _corrects(game) not in (None, NO_CORRECTION)}
    by_uid = {change.game.uid: change for change in changes}

    def take(batch: list[Dated]) -> None:
        # A short row becomes a whole game, so it counts as a game file would.
        limits.spend(limits.UPLOADED_KB, len(batch))
        due = [by_uid[game.uid] for game in batch if game.uid in by_uid]
        importing.take(device(), import_id, due, winners, corrections)

    # Through every row, since each step finds fewer changes left.
    if step := in_steps(games, take):
        return step
    added = sum(
        each.games for each in imports.imports_of(device(), deleter()) if each.id == import_id
    )
    return done(
        "spreadsheets.spreadsheet",
        imported=import_id,
        corrected=len(corrections) or None,
        known=len(games) - added - len(corrections) or None,
    )
