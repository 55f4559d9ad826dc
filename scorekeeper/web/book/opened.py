"""Opening a game file or a book file, and telling what came of it.

The Open page sends a book file in parts, each a book file itself, so that none is too large. The
report so far goes to and fro with them, and the server keeps nothing in between.
"""

from collections import Counter
from typing import Annotated
from urllib.parse import urlencode

from flask import abort, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field, ValidationError

from scorekeeper.games.book.listing import games_of
from scorekeeper.games.book.saved_lists import MAX_LISTS
from scorekeeper.games.core.game import load
from scorekeeper.games.files import merging
from scorekeeper.games.files.book_file import check_size, read_book
from scorekeeper.games.files.bulk import GAMES_A_BATCH
from scorekeeper.games.files.copies import waiting_ids
from scorekeeper.games.files.everything import FAULTS_TOLD, open_book
from scorekeeper.games.files.game_file import GameFile

from ..core import limits
from ..core.access import file_keeper
from ..core.device import device
from ..core.responses import done, go_to, wants_json
from ..core.urls import main_page_url
from ..lists.links import link_values
from ..text.nouns import error_words

UPDATES_LISTED = 20

Count = Annotated[int, Field(ge=0, le=10**9)]


class Report(BaseModel):
    games: Count = 0
    counts: dict[str, Count] = {}
    updated: list[str] = []
    numbered: list[str] = []
    # The name of each set of rules, and the query of its link.
    gone: list[tuple[str, str]] = []
    faults: list[str] = []


def open_game(file: GameFile) -> ResponseReturnValue:
    fate, address = merging.open_file(file, device(), file_keeper())
    if fate is merging.Fate.ASKED:
        return done("files.copies")
    if fate is merging.Fate.UPDATED:
        return done("board.changes", address=address)
    return go_to(main_page_url(address, load(address).digital))


def so_far() -> Report:
    try:
        return Report.model_validate_json(request.form.get("so_far") or "{}")
    except ValidationError:
        abort(400)


def open_part(content: bytes) -> ResponseReturnValue:
    check_size(content)
    book, before = read_book(content), so_far()
    limits.spend(limits.NEW_GAMES, len(book.games) // GAMES_A_BATCH)
    outcome = open_book(book, device(), file_keeper(), before.games)
    gone = ((rules.name, urlencode(link_values(rules))) for rules in outcome.gone)
    report = Report(
        games=before.games + len(book.games),
        counts=Counter(before.counts) + outcome.counts,
        updated=[*before.updated, *outcome.updated][:UPDATES_LISTED],
        numbered=[*before.numbered, *outcome.numbered][:MAX_LISTS],
        gone=[*before.gone, *gone][:MAX_LISTS],
        faults=[*before.faults, *map(error_words, outcome.faults)][:FAULTS_TOLD],
    )
    return jsonify(so_far=report.model_dump_json()) if wants_json() else page(report)


def page(report: Report) -> str:
    listed = games_of(device()) if report.updated else []
    return render_template(
        "book/opened.html",
        counts=Counter(report.counts),
        numbered=report.numbered,
        gone=report.gone,
        faults=report.faults,
        updated=[game for game in listed if game.address in report.updated],
        waiting=waiting_ids(device(), file_keeper()),
    )
