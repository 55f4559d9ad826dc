"""Moving a device's games, records and lists to a new phone."""

import time
from math import ceil

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.games.book import listing
from scorekeeper.games.phones import handover

from ..core.device import device
from ..core.errors import problem
from ..core.responses import done

blueprint = Blueprint("moving", __name__, url_prefix="/move")


@blueprint.get("")
def move() -> str:
    offer = handover.open_offer(device=device())
    minutes = ceil((offer.expires_at - time.time()) / 60) if offer else handover.LINK_MINUTES
    return render_template("book/move.html", offer=offer, minutes=minutes)


@blueprint.post("")
def make_link() -> ResponseReturnValue:
    handover.offer(device())
    return done(".move")


@blueprint.post("/cancel")
def cancel() -> ResponseReturnValue:
    handover.withdraw(device())
    return done(".move")


@blueprint.get("/to/<token:token>")
def arrive(token: str) -> ResponseReturnValue:
    """Only asks: chat apps fetch a link to preview it."""
    offer = handover.open_offer(token=token)
    if offer is None:
        advice = _(
            "It was used, or it expired. If you used it on this phone, your games are in History. "
            "If not, make a new link on the old phone."
        )
        return problem(410, _("This link no longer works"), advice)
    # The cookie is set here, so the games are not lost with a lost answer to the form.
    own = offer.device == device()
    games = len(listing.games_of(offer.device, limit=None))
    return render_template("book/arrive.html", own=own, games=games)


@blueprint.post("/to/<token:token>")
def accept(token: str) -> ResponseReturnValue:
    if handover.accept(token, device()):
        return done("records.history", moved=1)
    return done(".arrive", token=token)
