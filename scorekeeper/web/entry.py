"""Entering a hand: from the key pad, or from a plain form where there is no JavaScript."""

from collections.abc import Mapping
from typing import Annotated, Any

import wtforms
from flask import Blueprint, abort, jsonify, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from pydantic import BaseModel, Field, ValidationError

from ..games import scoring
from ..games.game import Game, Phone
from ..games.scoring import DisagreementError, DoubtError, Entries
from ..games.tokens import digest
from ..rules.doubts import Doubt
from ..rules.errors import RuleError
from ..rules.scores import parse_points
from ..rules.sheet import MAX_PLAYERS, SAT_OUT, Entry
from ..rules.variants import Advance
from .keys import MADE_KEYS, MISSED_KEYS, entry_code, parse_code
from .pages import Form, blaming, command, done, show
from .words import entry_words

blueprint = Blueprint("entry", __name__, url_prefix="/g/<token:address>")
blueprint.add_app_template_global(MADE_KEYS, "MADE_KEYS")  # type: ignore[arg-type]
blueprint.add_app_template_global(MISSED_KEYS, "MISSED_KEYS")  # type: ignore[arg-type]

Codes = Annotated[dict[int, str], Field(max_length=MAX_PLAYERS)]


class Tap(BaseModel):
    id: Annotated[str, Field(max_length=64)]
    hand: int
    entries: Codes
    expected: Codes
    sure: bool = False


@blueprint.post("/entries")
def save(game: Game, phone: Phone) -> ResponseReturnValue:
    try:
        tap = Tap.model_validate_json(request.get_data())
    except ValidationError:
        abort(400)
    entries, expected = (
        {player: parse_code(code) for player, code in codes.items()}
        for codes in (tap.entries, tap.expected)
    )
    try:
        tap_id = digest(phone.id, tap.id)
        game = scoring.enter(game, phone, tap_id, tap.hand, entries, expected, tap.sure)
    except DisagreementError as clash:
        earlier = {player: entry_code(entry) for player, entry in clash.earlier.items()}
        return jsonify(error=_clash_words(game, clash.earlier), earlier=earlier), 409
    except DoubtError as doubt:
        return jsonify(error=_doubt_words(game, doubt.found, entries), doubt=True), 409
    return jsonify(revision=game.revision)


def _clash_words(game: Game, earlier: Entries) -> str:
    return " ".join(
        _(
            "Another phone has entered this for %(name)s: %(entry)s.",
            name=game.name(player),
            entry=entry_words(entry),
        )
        if entry
        else _("Another phone has taken back the entry for %(name)s.", name=game.name(player))
        for player, entry in earlier.items()
    )


def _doubt_words(game: Game, found: Mapping[int, Doubt], entries: Entries) -> str:
    return " ".join(
        doubt_words(doubt, game.name(player), entry.points)
        for player, doubt in found.items()
        if (entry := entries[player])
    )


@blueprint.app_template_global()
def doubt_words(doubt: str, name: str, points: object) -> str:
    if doubt == Doubt.TWO_OUT:
        return _("%(name)s went out, but so did someone else in this hand.", name=name)
    if doubt == Doubt.MADE:
        words = _(
            "After laying down that phase, the cards that %(name)s had left "
            "cannot add up to %(points)s.",
            name=name,
            points=points,
        )
    else:
        words = _(
            "Without the phase, %(name)s held ten cards, and those cannot add up to %(points)s.",
            name=name,
            points=points,
        )
    return str(words)


class EntryForm(wtforms.Form):
    player = wtforms.IntegerField(widget=wtforms.widgets.HiddenInput())
    expected = wtforms.HiddenField()
    points = wtforms.StringField()
    made = wtforms.BooleanField(_l("Made the phase"))
    sat_out = wtforms.BooleanField(_l("Sat out"))
    step = wtforms.IntegerField(validators=[wtforms.validators.Optional()])

    def entry(self, any_order: bool) -> Entry:
        if self.sat_out.data:
            if self.made.data or (self.points.data or "").strip() not in ("", "0"):
                raise RuleError("Someone who sat out has no points and no phase.")
            return SAT_OUT
        made = bool(self.made.data)
        step = self.step.data if made and any_order else None
        return Entry(parse_points(self.points.data or ""), made, step)


class HandForm(Form):
    rows = wtforms.FieldList(wtforms.FormField(EntryForm), max_entries=MAX_PLAYERS)
    # The entries that were questioned. Sending the same ones again keeps them.
    questioned = wtforms.HiddenField()


@blueprint.route("/hand/<int(min=1, max=9999):number>", methods=["GET", "POST"])
def hand(game: Game, phone: Phone, number: int) -> ResponseReturnValue:
    form = HandForm(rows=[] if request.method == "POST" else _rows(game, number))
    if not form.rows or any(row.player.data not in game.sheet.seats for row in form.rows):
        abort(404)
    if form.validate_on_submit():
        entries = {}
        for row in form.rows:
            with blaming(row.points):
                entries[row.player.data] = row.form.entry(
                    game.sheet.variant.advance is Advance.ANY_ORDER
                )
        if len(entries) == len(form.rows):
            with blaming(form):
                if _saved(game, phone, number, form, entries):
                    return done("board.board")
    return show("board/hand_form.html", form=form, number=number)


def _rows(game: Game, number: int) -> list[dict[str, Any]]:
    sheet = game.sheet
    only, out = (request.args.get(name, type=int) for name in ("player", "out"))
    rows = []
    for player in sheet.seats:
        entry = sheet.entry(number, player)
        wanted = (
            player == only if only is not None else entry or sheet.players[player].plays(number)
        )
        if wanted and number <= sheet.open_hand:
            shown = Entry(0, True) if player == out else entry
            row: dict[str, Any] = {"player": player, "expected": entry_code(entry)}
            if shown:
                points = "" if shown.sat_out else str(shown.points)
                row.update(points=points, made=shown.made, sat_out=shown.sat_out, step=shown.step)
            rows.append(row)
    return rows


def _saved(game: Game, phone: Phone, number: int, form: HandForm, entries: Entries) -> bool:
    expected = {row.player.data: parse_code(row.expected.data or "") for row in form.rows}
    # A row that was left alone must not put back what another phone has since corrected.
    entries = {player: entry for player, entry in entries.items() if entry != expected[player]}
    sure = form.questioned.data == digest(entries)
    try:
        scoring.enter(game, phone, command(phone), number, entries, expected, sure)
    except DoubtError as doubt:
        form.questioned.data = digest(entries)
        form.form_errors.append(_doubt_words(game, doubt.found, entries))
    except DisagreementError as clash:
        for row in form.rows:
            if row.player.data in clash.earlier:
                row.expected.data = entry_code(clash.earlier[row.player.data])
        form.form_errors.append(_clash_words(game, clash.earlier))
    else:
        return True
    form.form_errors.append(_("If yours is right, save it again."))
    return False
