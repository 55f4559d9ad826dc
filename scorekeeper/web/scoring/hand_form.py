"""A hand's own page: a plain form to enter, correct or insert it, and the way to delete it."""

from dataclasses import replace
from typing import Any

import wtforms
from flask import abort, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l

from scorekeeper.games.core.events import Edit, Shift
from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.core.tokens import digest
from scorekeeper.games.scoring import entering
from scorekeeper.games.scoring.entering import DisagreementError, DoubtError, Tap
from scorekeeper.rules.entries import SAT_OUT, WENT_OUT
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.sheet import MAX_PLAYERS, Entry, HandEntries, Sheet, edits
from scorekeeper.rules.sheet.renumbering import around
from scorekeeper.rules.sheet.scores import parse_points
from scorekeeper.rules.sheet.unlikely import doubts
from scorekeeper.rules.standings import standings
from scorekeeper.rules.variants import Variant

from ..core.responses import Form, command, done, edit_sheet, errors_shown_on, seen, show
from .entry_questions import clash_words, doubts_words
from .keypad import entry_code, parse_code


class EntryForm(wtforms.Form):
    player = wtforms.IntegerField(widget=wtforms.widgets.HiddenInput())
    expected = wtforms.HiddenField()
    points = wtforms.StringField()
    made = wtforms.BooleanField(_l("Made the phase"))
    missed = wtforms.BooleanField(_l("Didn't make it"))
    sat_out = wtforms.BooleanField(_l("Sat out"))
    step = wtforms.IntegerField(validators=[wtforms.validators.Optional()])

    @property
    def blank(self) -> bool:
        ticked = self.made.data or self.missed.data or self.sat_out.data
        return not ((self.points.data or "").strip() or ticked or self.step.data is not None)

    def entry(self, variant: Variant) -> Entry:
        if not variant.count_points:
            return self._ticked(variant)
        if self.sat_out.data:
            if self.made.data or (self.points.data or "").strip() not in ("", "0"):
                raise RuleError("Someone who sat out has no points and no phase.")
            return SAT_OUT
        made = bool(self.made.data)
        step = self.step.data if made and variant.advance.any_order else None
        return Entry(parse_points(self.points.data or ""), made, step)

    def _ticked(self, variant: Variant) -> Entry:
        step = self.step.data if variant.advance.any_order else None
        made = bool(self.made.data) or step is not None
        if sum(map(bool, (made, self.missed.data, self.sat_out.data))) > 1:
            raise RuleError("Choose one: made the phase, didn't make it, or sat out.")
        entry = Entry(0, made, step, bool(self.sat_out.data))
        # Points from before the table stopped counting them stay, in case it starts again.
        was = parse_code(self.expected.data or "")
        return was if was and replace(was, points=0) == entry else entry


class HandForm(Form):
    rows = wtforms.FieldList(wtforms.FormField(EntryForm), max_entries=MAX_PLAYERS)
    # The entries that were questioned. Sending the same ones again keeps them.
    questioned = wtforms.HiddenField()


def hand(game: Game, phone: Phone, number: int) -> ResponseReturnValue:
    if "delete" in request.form:
        shift = Shift(number, -1)
        edit_sheet(game, phone, Edit.DELETE_HAND, lambda s: edits.delete_hand(s, number), shift)
        return done("board.sheet")
    inserting = "insert" in request.values
    present = around(game.sheet, number) if inserting else {}
    rows = [{"player": player} for player in present] if inserting else _rows(game, number)
    reached = number <= game.sheet.open_hand
    form = HandForm(rows=rows if reached and request.method != "POST" else [])
    if not form.rows or any(row.player.data not in game.sheet.seats for row in form.rows):
        abort(404)
    unsure = {player for player, sure in present.items() if not sure}
    terms, sent = entering.terms_of(game.sheet.variant), form.validate_on_submit()
    if sent and request.form.get("terms", terms) != terms:
        form.form_errors.append(
            _("The rules have changed meanwhile. Check this hand and save it again.")
        )
    elif sent and (entries := _entries(game, form, unsure)):
        with errors_shown_on(form):
            if _saved(game, phone, number, form, entries, inserting):
                return done("board.sheet" if inserting or "back" in request.form else "board.board")
    # These rows are another hand's by now, so saving them again must be refused again.
    outdated = request.method == "POST" and entering.renumberings(game, phone, number, seen())
    if outdated:
        form.form_errors.append(_("Open the hand again from the Sheet."))
    return show(
        "scoring/hand_form.html",
        form=form,
        number=number,
        inserting=inserting,
        unsure=unsure,
        terms=terms,
        seen=seen() if outdated else game.seq,
    )


def _entries(game: Game, form: HandForm, unsure: set[int]) -> HandEntries:
    """Nothing, if a row was refused. Only someone who may not have played can be left blank."""
    filled = [row for row in form.rows if not (row.player.data in unsure and row.form.blank)]
    entries = {}
    for row in filled or form.rows:
        with errors_shown_on(row.points):
            entries[row.player.data] = row.form.entry(game.sheet.variant)
    return entries if len(entries) == len(filled) else {}


def _rows(game: Game, number: int) -> list[dict[str, Any]]:
    sheet = game.sheet
    only, out = (request.args.get(name, type=int) for name in ("player", "out"))
    rows = []
    for player in sheet.seats:
        entry = sheet.entry(number, player)
        wanted = (
            player == only if only is not None else entry or sheet.players[player].plays(number)
        )
        if wanted:
            shown = WENT_OUT if player == out else entry
            row: dict[str, Any] = {"player": player, "expected": entry_code(entry)}
            if shown:
                points = "" if shown.sat_out else str(shown.points)
                row.update(points=points, made=shown.made, sat_out=shown.sat_out, step=shown.step)
            rows.append(row)
    return rows


def _saved(
    game: Game, phone: Phone, number: int, form: HandForm, hand: HandEntries, inserting: bool
) -> bool:
    expected = {row.player.data: parse_code(row.expected.data or "") for row in form.rows}
    # A row that was left alone must not put back what another phone has since corrected.
    entries = {player: entry for player, entry in hand.items() if entry != expected[player]}
    sure = form.questioned.data == digest(entries)
    if number > game.sheet.open_hand:
        raise RuleError("Hand %(hand)s has not been reached yet.", hand=number)
    try:
        if inserting:
            _insert(game, phone, number, entries, sure)
        else:
            tap = Tap(
                number, entries, expected, sure, seen(), terms=entering.terms_of(game.sheet.variant)
            )
            entering.enter(game, phone, command(phone), tap)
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


def _insert(game: Game, phone: Phone, number: int, entries: HandEntries, sure: bool) -> None:
    def insert(sheet: Sheet) -> Sheet:
        longer = edits.insert_hand(sheet, number, entries)
        if not sure and (found := doubts(longer, standings(longer), number, entries)):
            raise DoubtError(found)
        return longer

    edit_sheet(game, phone, Edit.INSERT_HAND, insert, Shift(number, 1))
