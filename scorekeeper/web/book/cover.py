"""The book's own page: its name, its link and its phones."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from flask import Blueprint, make_response, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.games.book import cover, members, seats
from scorekeeper.rules.errors import RuleError

from ..core.device import device, known_device, phone_model
from ..core.responses import done
from ..game.join import prove_cookies
from ..text.nouns import error_words

blueprint = Blueprint("book", __name__, url_prefix="/book")


@blueprint.get("")
def book() -> ResponseReturnValue:
    return page() if known_device() else prove_cookies()


@blueprint.post("/name")
def rename() -> ResponseReturnValue:
    try:
        cover.rename(device(), request.form.get("name", ""))
    except RuleError as error:
        return page(refused=error_words(error))
    return done(".book", saved=1)


def page(refused: str = "") -> ResponseReturnValue:
    own = cover.own_book(device())
    members.note_model(device(), phone_model())
    phones = members.members_of(device())
    left = cover.book_for_link(session["left"]) if "left" in session else None
    html = render_template(
        "book/book.html",
        book=own,
        phones=phones,
        names=_named(phones),
        seats=seats.seats_of_others(device()),
        way_back=left.token if left and left.id != own.id else None,
        refused=refused,
    )
    response = make_response(html, 422 if refused else 200)
    # It holds the link to every game.
    response.headers["Cache-Control"] = "no-store"
    return response


def _named(phones: Sequence[Any]) -> dict[int, str]:
    names, uses = {}, Counter[str]()
    for phone in phones:
        name = phone.name or phone.model or _("Phone")
        uses[name] += 1
        names[phone.id] = name if uses[name] == 1 else f"{name} ({uses[name]})"
    return names
