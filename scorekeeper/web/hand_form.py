"""A whole hand on a plain form, which also serves where there is no JavaScript."""

from typing import Any

import wtforms
from flask import abort, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l

from ..games import entering
from ..games.entering import DisagreementError, DoubtError, Tap
from ..games.events import Entries
from ..games.game import Game, Phone
from ..games.tokens import digest
from ..rules.errors import RuleError
from ..rules.scores import parse_points
from ..rules.sheet import MAX_PLAYERS, SAT_OUT, Entry
from ..rules.variants import Advance
from .entry_questions import clash_words, doubts_words
from .keys import entry_code, parse_code
from .pages import Form, blaming, command, done, seen, show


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
    if number > game.sheet.open_hand:
        raise RuleError("Hand %(hand)s has not been reached yet.", hand=number)
    try:
        entering.enter(game, phone, command(phone), Tap(number, entries, expected, sure, seen()))
    except DoubtError as doubt:
        form.questioned.data = digest(entries)
        form.form_errors.append(doubts_words(game, doubt.found, entries))
    except DisagreementError as clash:
        for row in form.rows:
            if row.player.data in clash.earlier:
                row.expected.data = entry_code(clash.earlier[row.player.data])
        form.form_errors.append(clash_words(game, clash.earlier))
    else:
        return True
    form.form_errors.append(_("If yours is right, save it again."))
    return False
