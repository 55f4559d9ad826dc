"""The rest of a game: its rules, ending it early, a rematch, and deleting it."""

from flask import Blueprint, make_response, request
from flask.typing import ResponseReturnValue

from scorekeeper.games.book import listing
from scorekeeper.games.core.events import Edit
from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.digital import playing
from scorekeeper.games.digital.hands import current_hand
from scorekeeper.games.phones import rematches
from scorekeeper.rules.sheet import edits

from ..core import access, limits
from ..core.device import known_device
from ..core.responses import done, edit_sheet, errors_shown_on, go_to, show
from ..core.today import today
from ..core.urls import main_page_url
from ..setup.offers import offers_for
from ..setup.variant_form import VariantForm, fields_for

blueprint = Blueprint("more", __name__, url_prefix="/g/<token:address>")


@blueprint.get("/more")
def more(game: Game, phone: Phone) -> ResponseReturnValue:
    hand = current_hand(game)
    fingerprint = hand.table.deal.fingerprint if hand and not hand.table.over else ""
    return show("game/menu.html", fingerprint=fingerprint)


@blueprint.route("/rules", methods=["GET", "POST"])
def rules(game: Game, phone: Phone) -> ResponseReturnValue:
    form = VariantForm(data=fields_for(game.sheet.variant))
    if form.accepted():
        with errors_shown_on(form):
            agreed = form.agreed()
            edit_sheet(game, phone, Edit.VARIANT, lambda sheet: edits.change_variant(sheet, agreed))
            return done("board.board")
    page = make_response(show("game/rules.html", form=form, offers=offers_for(form, game.digital)))
    return page, 200 if form.only_filled_in else page.status_code


@blueprint.post("/end")
def end(game: Game, phone: Phone) -> ResponseReturnValue:
    edit_sheet(game, phone, Edit.END, edits.end_early)
    return done("board.board")


@blueprint.post("/play-on")
def play_on(game: Game, phone: Phone) -> ResponseReturnValue:
    edit_sheet(game, phone, Edit.PLAY_ON, playing.play_on if game.digital else edits.play_on)
    playing.resume(game.address)
    return go_to(main_page_url(game.address, game.digital))


@blueprint.post("/rematch")
def rematch(game: Game, phone: Phone) -> ResponseReturnValue:
    limits.spend(limits.NEW_GAMES)
    address = rematches.ask_for(game, phone, known_device(), access.may_start_rematch, today())
    return go_to(main_page_url(address, game.digital))


@blueprint.get("/follow")
def follow(game: Game, phone: Phone) -> ResponseReturnValue:
    """Like the link that it came by, this asks no more of a watcher than to open it."""
    address = rematches.follow(game, phone, known_device())
    if "tv" in request.args:
        after = [*request.args.getlist("after"), game.address] if address != game.address else []
        return done("big_screen.race", address=address, after=after)
    return go_to(main_page_url(address, game.digital))


@blueprint.post("/delete")
def delete(game: Game, phone: Phone) -> ResponseReturnValue:
    listing.delete(game)
    return done("records.history", deleted=game.address)
