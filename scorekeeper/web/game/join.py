"""Coming to a game's table, by a link or by a short code."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from wtforms import StringField

from scorekeeper.games.core.game import Role, load
from scorekeeper.games.core.tokens import address_for_code
from scorekeeper.games.phones import inviting
from scorekeeper.games.phones.tv_codes import address_for_tv_code, is_tv_code

from ..core import access, limits
from ..core.device import device, known_device
from ..core.errors import problem
from ..core.responses import Form
from ..core.urls import main_page_url, this_page

blueprint = Blueprint("joining", __name__)


class CodeForm(Form):
    code = StringField(_l("Game code"), default="")


@blueprint.get("/<any(host, join, watch):kind>/<token:token>")
def link(kind: str, token: str) -> ResponseReturnValue:
    address = inviting.address_for_link(access.LINK_ROLES[kind], token)
    if known_device():
        return _admit(address, access.LINK_ROLES[kind])
    return prove_cookies()


def prove_cookies() -> ResponseReturnValue:
    """A chat app that fetches a link for a preview keeps no cookie, and so takes no place."""
    if "cookie" in request.args:
        return problem(400, _("Cookies are blocked"), _("Allow cookies, then open the link again."))
    device()
    return redirect(f"{this_page()}?cookie=1", 303)


@blueprint.route("/join", methods=["GET", "POST"])
def by_code() -> ResponseReturnValue:
    return _ask_for_code("game/join.html", players_too=True)


@blueprint.route("/tv", methods=["GET", "POST"])
def tv() -> ResponseReturnValue:
    """A game code is refused here, so that a slip cannot leave a TV able to edit."""
    return _ask_for_code("big_screen/code.html", players_too=False)


def _ask_for_code(template: str, players_too: bool) -> ResponseReturnValue:
    form = CodeForm()
    device()
    if form.validate_on_submit():
        typed = form.code.data or ""
        limits.refuse_if_spent(limits.WRONG_CODES)
        if address := address_for_tv_code(typed):
            return _admit_tv(address)
        if players_too and (address := address_for_code(typed)):
            return _admit(address, access.CODE_ROLE)
        limits.spend(limits.WRONG_CODES)
        form.form_errors.append(
            _("No game has that code. Check it against the Invite screen.")
            if players_too or is_tv_code(typed)
            else _("A TV code has 8 digits. It is under Invite, Watch on a TV.")
        )
    return render_template(template, form=form), 422 if form.errors else 200


def _admit_tv(address: str) -> ResponseReturnValue:
    inviting.admit(address, device(), access.TV_CODE_ROLE)
    page = "board.board" if load(address).sheet.paper else "big_screen.race"
    return redirect(url_for(page, address=address), 303)


def _admit(address: str, role: Role) -> ResponseReturnValue:
    inviting.admit(address, device(), role)
    return redirect(main_page_url(address, load(address).digital), 303)
