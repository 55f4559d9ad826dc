"""Sharing a book between phones. Each form acts on the book of the phone that sends it."""

from flask import Blueprint, make_response, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.games.book import cover, members, seats
from scorekeeper.rules.errors import RuleError

from ..core import limits
from ..core.device import device, known_device, phone_model
from ..core.errors import problem
from ..core.responses import done
from ..game.join import prove_cookies
from ..text.nouns import error_words
from .cover import page

blueprint = Blueprint("sharing", __name__, url_prefix="/book")


@blueprint.get("/open/<token:token>")
def link(token: str) -> ResponseReturnValue:
    book = cover.book_for_link(token)
    if book is None:
        return _replaced()
    if not known_device():
        return prove_cookies()
    if members.is_member(device(), book.id):
        return done("home.home")
    own = members.belongings(device())
    # It takes a tap: a chat app's preview fetches the link, and may keep cookies and run scripts.
    response = make_response(render_template("book/arrive.html", book=book, own=own))
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.post("/open/<token:token>")
def join(token: str) -> ResponseReturnValue:
    limits.spend(limits.NEW_GAMES)
    if not members.join(device(), token, bring_games="alone" not in request.form):
        return _replaced()
    session.pop("left", None)
    members.note_model(device(), phone_model())
    return done("home.home", joined=1)


def _replaced() -> ResponseReturnValue:
    advice = _(
        "The book's link was replaced. A phone that has the book shows the new one under History, "
        "Book. On the laptop, the command “scorekeeper book” shows it."
    )
    return problem(404, _("This link no longer works"), advice)


@blueprint.post("/link")
def replace_link() -> ResponseReturnValue:
    cover.replace_link(device())
    return done("book.book", replaced=1)


@blueprint.post("/leave")
def leave() -> ResponseReturnValue:
    if token := members.leave(device()):
        # For Undo, which lasts, since the book's other phones may turn out to be long gone.
        session["left"] = token
    return done("book.book")


@blueprint.post("/phones/name")
def name_phone() -> ResponseReturnValue:
    try:
        members.name_phone(device(), request.form.get("phone_name", ""))
    except RuleError as error:
        return page(refused=error_words(error))
    return done("book.book", saved=1)


@blueprint.post("/phones/remove")
def remove() -> ResponseReturnValue:
    members.remove(device(), _phone())
    return done("book.book", removed=_phone())


@blueprint.post("/phones/restore")
def let_back_in() -> ResponseReturnValue:
    members.let_back_in(device(), _phone())
    return done("book.book")


@blueprint.post("/phones/seats")
def take_seats() -> ResponseReturnValue:
    seats.take_over(device(), _phone())
    return done("book.book", seated=1)


def _phone() -> int:
    return request.form.get("phone", 0, type=int)
