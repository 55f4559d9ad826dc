"""The story of a game: what is at stake, who won and why, its charts, and its sheet on paper."""

from dataclasses import replace
from itertools import islice
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from flask_babel import ngettext
from wtforms import SelectField, TextAreaField

from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.core.tokens import digest
from scorekeeper.rules import CLASSIC
from scorekeeper.rules.phase_lists import parse_list
from scorekeeper.rules.sheet import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rules.variants import Variant

from ..core.responses import Form, errors_shown_on, show
from ..lists.links import link_values, read_link
from ..text import numbers_dates
from ..text.house_rules import variant_words
from ..text.hues import hue
from ..text.nouns import absence_words, ordinal
from . import chart, story_text

blueprint = Blueprint("story", __name__)

HIGHLIGHTS_SHOWN = 3
BLANK_COLUMNS = "6"


class BlankSheetForm(Form):
    players = SelectField(
        _l("Players"),
        choices=[str(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)],
        default=BLANK_COLUMNS,
        validate_choice=False,
    )
    phases = TextAreaField(_l("Phases"))


def top_highlights(game: Game) -> list[story_text.WordedHighlight]:
    return list(islice(story_text.highlight_words(game), HIGHLIGHTS_SHOWN))


@blueprint.get("/g/<token:address>/story")
def story(game: Game, phone: Phone) -> ResponseReturnValue:
    started = game.standings.hands_counted > 0
    return show(
        "story/story.html",
        race=chart.race_chart(game) if started else None,
        points=chart.points_chart(game) if started and game.sheet.variant.count_points else None,
        frame=chart,
        roster=digest(*map(game.name, game.sheet.seats)),
        highlights=list(story_text.highlight_words(game)),
        picture=_picture(game) if game.standings.status == "finished" else None,
    )


def _picture(game: Game) -> dict[str, Any]:
    """Every word that static/js/story/picture.js draws."""
    rules = [] if game.sheet.paper else [variant_words(game.sheet.variant)]
    return {
        "title": story_text.headline(game),
        "why": story_text.verdict_words(game),
        "game": " · ".join([*rules, story_text.occasion(game)]),
        "rows": _paper_rows(game) if game.sheet.paper else _played_rows(game),
        "hues": {game.name(player): hue(game, player) for player in game.sheet.seats},
        "highlights": [highlight._asdict() for highlight in top_highlights(game)],
        "footer": _("An unofficial companion. Phase 10 is a trademark of Mattel."),
    }


def _played_rows(game: Game) -> list[dict[str, object]]:
    variant = game.sheet.variant
    return [
        {
            "first": standing.rank == 1,
            "rank": ordinal(standing.rank),
            "name": standing.name,
            "note": ngettext(
                "%(done)s of %(num)s phase",
                "%(done)s of %(num)s phases",
                len(variant.phases),
                done=standing.completed,
            )
            if standing.in_game
            else absence_words(standing),
            "points": numbers_dates.figure(standing.points) if variant.count_points else "",
        }
        for standing in sorted(game.standings.players, key=lambda standing: standing.rank)
    ]


def _paper_rows(game: Game) -> list[dict[str, object]]:
    """Only the winner's place is sure."""
    return [
        {
            "first": row.won,
            "rank": ordinal(1) if row.won else "",
            "name": row.name,
            "note": _("Last phase") + f": {row.phase}" if row.phase else "",
            "points": row.total,
        }
        for row in story_text.paper_rows(game)
    ]


@blueprint.get("/g/<token:address>/print")
def printed_sheet(game: Game, phone: Phone) -> ResponseReturnValue:
    return show("story/print.html")


@blueprint.get("/blank-sheet")
def blank_sheet() -> ResponseReturnValue:
    form = BlankSheetForm(request.args)
    rules = Variant()
    # The list is read apart from the other rules, so that a fault in it leaves them as they are.
    with errors_shown_on(form):
        rules = read_link({key: text for key, text in request.args.items() if key != "phases"})
    variant = rules
    if (form.phases.data or "").strip():
        with errors_shown_on(form.phases):
            variant = replace(rules, phases=parse_list(form.phases.data or ""))
    if form.players.data not in (form.players.choices or ()):
        form.form_errors.append(_("A game needs 2 to 12 players."))
    page = render_template(
        "story/blank.html", form=form, variant=variant, kept=link_values(rules), example=CLASSIC[1]
    )
    return page, 422 if form.errors else 200
