"""Inviting phones to a game, and the host's say over them."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from markupsafe import Markup

from scorekeeper.games.core.game import Game, Phone, Role
from scorekeeper.games.phones import inviting, removing
from scorekeeper.store.models import PhoneRow
from scorekeeper.web.core.urls import link_for

from ..core import access
from ..core.device import known_device
from ..core.responses import done, show
from ..text.nouns import listed

blueprint = Blueprint("invite", __name__, url_prefix="/g/<token:address>")


@lru_cache(maxsize=256)
def qr_code(link: str) -> Markup:
    import segno

    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def watch_link(game: Game) -> str:
    return link_for("joining.link", kind="watch", token=game.watch_token)


def phone_names(game: Game) -> dict[int, str]:
    """A different name for each phone that has had a place in the game, by its id."""
    return _named(game, inviting.phones(game))


def _named(game: Game, phones: Sequence[PhoneRow]) -> dict[int, str]:
    names, uses = {}, Counter[str]()
    for number, phone in enumerate(phones, 1):
        players: Sequence[int | None] = game.held_by(phone.id) or [phone.player]
        if people := [game.name(player) for player in game.sheet.seats if player in players]:
            name = _("%(name)s's phone", name=listed(people))
        elif phone.role == Role.HOST:
            name = _("The host's phone")
        else:
            name = _("Phone %(number)s", number=number)
        uses[name] += 1
        names[phone.id] = name if uses[name] == 1 else f"{name} ({uses[name]})"
    return names


@blueprint.get("/invite")
def invite(game: Game, phone: Phone) -> ResponseReturnValue:
    every = inviting.phones(game)
    out = [other.id for other in every if other.role == Role.REMOVED]
    may_undo = access.allowed("invite.let_back_in", game, phone)
    undoable = removing.can_come_back(game) if out and may_undo else set()
    # Only phones with this one's role can be of its book.
    shares_a_role = may_undo and sum(other.role == phone.role for other in every) > 1
    return show(
        "game/invite.html",
        names=_named(game, every),
        phones=[other for other in every if other.id not in out],
        family=removing.sharing_a_book(game.id, known_device()) if shares_a_role else [],
        removed=[other for other in out if other in undoable],
    )


@blueprint.post("/invite/code")
def renew_code(game: Game, phone: Phone) -> ResponseReturnValue:
    inviting.renew_code(game)
    return done("invite.invite")


@blueprint.post("/invite/remove")
def remove_phone(game: Game, phone: Phone) -> ResponseReturnValue:
    other = request.form.get("phone", 0, type=int)
    removing.remove_phone(game, phone, known_device(), other, access.remover())
    return done("invite.invite", removed=other)


@blueprint.post("/invite/restore")
def let_back_in(game: Game, phone: Phone) -> ResponseReturnValue:
    removing.let_back_in(game, request.form.get("phone", 0, type=int))
    return done("invite.invite")


@blueprint.post("/invite/replace")
def replace_links(game: Game, phone: Phone) -> ResponseReturnValue:
    inviting.replace_links(game)
    return done("invite.invite")
