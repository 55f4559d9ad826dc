"""Inviting phones to a game, and the host's say over them."""

from functools import lru_cache

import segno
from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from markupsafe import Markup

from ..games import inviting
from ..games.game import Game, Phone
from ..store.models import PhoneRow
from .addresses import link_for
from .pages import done, show
from .words import listed

blueprint = Blueprint("invite", __name__, url_prefix="/g/<token:address>")
blueprint.add_app_template_global(link_for)
blueprint.add_app_template_global(inviting.invitation)


@blueprint.app_template_filter()
@lru_cache(maxsize=256)
def qr_code(link: str) -> Markup:
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


@blueprint.app_template_global()
def phone_words(game: Game, phone: PhoneRow, number: int) -> str:
    players = game.seating.held_by(phone.id) if game.seating else [phone.player]
    names = [game.name(player) for player in game.sheet.seats if player in players]
    return listed(names) if names else _("Phone %(number)s", number=number)


@blueprint.get("/invite")
def invite(game: Game, phone: Phone) -> ResponseReturnValue:
    return show("game/invite.html", phones=inviting.phones(game))


@blueprint.post("/invite/code")
def renew_code(game: Game, phone: Phone) -> ResponseReturnValue:
    inviting.renew_code(game)
    return done("invite.invite")


@blueprint.post("/invite/remove")
def remove_phone(game: Game, phone: Phone) -> ResponseReturnValue:
    inviting.remove_phone(game, phone, request.form.get("phone", 0, type=int))
    return done("invite.invite")


@blueprint.post("/invite/replace")
def replace_links(game: Game, phone: Phone) -> ResponseReturnValue:
    inviting.replace_links(game)
    return done("invite.invite")
