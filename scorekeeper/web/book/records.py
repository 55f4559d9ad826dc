"""Across games: this device's history, and each player's record."""

import re
import time
from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from flask import Blueprint, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.games.book import listing
from scorekeeper.games.book.colors import palette_of
from scorekeeper.games.book.hall import hall_of_fame
from scorekeeper.games.book.news import just_broken
from scorekeeper.games.book.people import people_of
from scorekeeper.games.book.records import Records, champions, separate
from scorekeeper.games.book.search import games_with, search
from scorekeeper.games.core.days import day_at, in_order_of_days
from scorekeeper.games.core.errors import GoneError
from scorekeeper.games.core.game import Game, Phone

from ..core.access import deleter
from ..core.device import known_device
from ..core.errors import problem
from ..core.responses import done
from ..core.urls import TokenConverter

blueprint = Blueprint("records", __name__)

PAGE_LENGTH = 30
LONGEST_SEARCH = 200


class Page(NamedTuple):
    shown: Sequence[Any]
    total: int
    previous: str | None
    next: str | None


@blueprint.get("/history")
def history() -> str:
    view = _view()
    listed, people = listing.games_of(known_device()), people_of(known_device())
    games = in_order_of_days(listed)[::-1]
    if "name" in view:
        games = games_with(view["name"], games, people)
    if "q" in view:
        games = search(view["q"], games, people)
    if "unfinished" in view:
        games = [game for game in games if game.summary["status"] != "finished"]
    removed = listing.removed_games(known_device(), deleter())
    deleted = next((game for game in removed if game.address == request.args.get("deleted")), None)
    return render_template(
        "book/history.html",
        view=view,
        removed=len(removed),
        deleted=deleted,
        deleter=deleter(),
        palette=palette_of(listed, people),
        games=_page(games),
    )


@blueprint.get("/history/removed")
def removed() -> str:
    games = listing.removed_games(known_device(), deleter())
    return render_template("book/removed.html", days=listing.KEPT_DAYS, games=_page(games))


@blueprint.post("/history/remove")
def remove() -> ResponseReturnValue:
    listing.remove(_named_game(), known_device(), deleter())
    return done("records.history", deleted=_named_game(), **_view())


@blueprint.post("/history/restore")
def restore() -> ResponseReturnValue:
    listing.restore(_named_game(), known_device(), deleter())
    return done("records.history", restored=1, **_view())


def _named_game() -> str:
    address = request.form.get("game", "")
    if not re.fullmatch(TokenConverter.regex, address):
        raise GoneError
    return address


def _view() -> dict[str, Any]:
    """What the list was asked to show, which outlasts a deletion, an undo and a turned page."""
    names = ("q", "unfinished", "name", "computers", "year", "page")
    asked = {name: request.args.get(name, "") for name in names}
    return {name: text[:LONGEST_SEARCH] for name, text in asked.items() if text.strip()}


def _page(everything: Sequence[Any]) -> Page:
    pages = max(1, ceil(len(everything) / PAGE_LENGTH))
    page = min(max(1, request.args.get("page", 1, type=int)), pages)

    def turned_to(number: int) -> str | None:
        values: dict[str, Any] = _view() | {"page": number}
        return url_for(str(request.endpoint), **values) if 1 <= number <= pages else None

    shown = everything[(page - 1) * PAGE_LENGTH : page * PAGE_LENGTH]
    return Page(shown, len(everything), turned_to(page - 1), turned_to(page + 1))


@blueprint.get("/records")
def records() -> str:
    book = Records(known_device())
    kinds = {game.solo for game in book.played}
    solo = _against_computers(kinds)
    years = sorted({game.day.year for game in book.games(solo)}, reverse=True)
    year = next((year for year in years if str(year) == request.args.get("year")), None)
    games = book.games(solo, year)
    table = book.table(games)
    return render_template(
        "book/records.html",
        book=book,
        table=_page(table),
        champions=champions(table),
        latest=games[-1] if games else None,
        hall=hall_of_fame(games),
        years=years,
        year=year,
        this_year=day_at(time.time()).year,
        solo=solo,
        kinds=kinds,
    )


@blueprint.get("/g/<token:address>/new-records")
def new_records(game: Game, phone: Phone) -> ResponseReturnValue:
    """The winner screen fetches this, so that no board waits for a whole book to be read."""
    broken = just_broken(game, known_device())
    solo = any(best.game.solo for best, _before in broken.values())
    return jsonify(render_template("book/new_records.html", broken=broken, solo=solo))


@blueprint.get("/records/player")
def player() -> ResponseReturnValue:
    book = Records(known_device())
    person = book.people[request.args.get("name", "")]
    kinds = {game.solo for game in book.played if person in game.results}
    if not kinds:
        advice = _("Nobody of that name has finished a game in your book.")
        return problem(404, _("There is no such record"), advice)
    solo = _against_computers(kinds)
    record = book.record(person, book.games(solo))
    rivalries = _page(book.rivalries(record))
    return render_template(
        "book/player.html", book=book, record=record, rivalries=rivalries, solo=solo, kinds=kinds
    )


def _against_computers(kinds: set[bool]) -> bool:
    """What was asked for, unless there are games of only one kind."""
    return "computers" in request.args if len(kinds) > 1 else True in kinds


@blueprint.post("/records/merge")
def merge() -> ResponseReturnValue:
    name = request.form.get("name", "")
    Records(known_device()).merge(request.form.get("other", ""), into=name)
    return done("records.player", name=name, _anchor="names")


@blueprint.post("/records/separate")
def separate_name() -> ResponseReturnValue:
    separate(known_device(), request.form.get("other", ""))
    return done("records.records")
