"""The board, the sheet, and the list of changes."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.games.core.events import Edit
from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.core.host import other_phones
from scorekeeper.games.scoring import editing
from scorekeeper.rules.sheet import edits

from ..core.responses import command, done, edit_sheet, seen, show
from ..game.invite import phone_names

blueprint = Blueprint("board", __name__, url_prefix="/g/<token:address>")

CHANGES_SHOWN = 200


@blueprint.get("/")
def board(game: Game, phone: Phone) -> ResponseReturnValue:
    return show("story/paper_board.html" if game.sheet.paper else "scoring/board.html")


@blueprint.get("/sheet")
def sheet(game: Game, phone: Phone) -> ResponseReturnValue:
    return show("scoring/sheet.html")


@blueprint.get("/changes")
def changes(game: Game, phone: Phone) -> ResponseReturnValue:
    events = game.log.events[::-1]
    shown = events if "all" in request.args else events[:CHANGES_SHOWN]
    undoable = editing.undoable(game, phone)
    phones = phone_names(game) if other_phones() else {}
    return show("scoring/changes.html", events=shown, undoable=undoable, phones=phones)


@blueprint.post("/undo")
def undo(game: Game, phone: Phone) -> ResponseReturnValue:
    if hand := request.form.get("hand", type=int):
        editing.take_back(game, phone, command(phone), seen(), hand)
    else:
        editing.undo(game, phone, command(phone), seen(), request.form.get("event", 0, type=int))
    back = {"sheet": "board.sheet", "players": "players.players", "changes": "board.changes"}
    return done(back.get(request.form.get("back", ""), "board.board"))


@blueprint.post("/tie-break")
def break_tie(game: Game, phone: Phone) -> ResponseReturnValue:
    winner = request.form.get("winner", -1, type=int)
    edit_sheet(game, phone, Edit.TIE_BREAK, lambda sheet: edits.break_tie(sheet, winner))
    return done("board.board")
