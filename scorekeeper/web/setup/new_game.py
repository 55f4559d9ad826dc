"""What both set-ups do: begin with the right rules, save a set of them, and start one game."""

from dataclasses import replace
from typing import Any

from flask import render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import lazy_gettext as _l
from wtforms import StringField

from scorekeeper.games import starting
from scorekeeper.games.book.listing import AS_PLAYER, DIGITAL, FROM_PAPER, games_of
from scorekeeper.games.book.saved_lists import earlier_version, lists_of, save_rules
from scorekeeper.games.core.game import load
from scorekeeper.games.core.seat_plan import SeatPlan
from scorekeeper.games.core.tokens import digest
from scorekeeper.rules.names import look_of, tidy
from scorekeeper.rules.sheet import Heading, Sheet
from scorekeeper.rules.variants import Variant
from scorekeeper.store.models import ListRow

from ..core import limits
from ..core.device import device
from ..core.responses import done, errors_shown_on
from ..core.today import today
from ..lists.links import PARAMETERS, linked_variant
from ..lists.views import SAVES
from .offers import as_far_as_it_applies, offers_for
from .variant_form import VariantForm, as_query, fields_for


class NewGameForm(VariantForm):
    digital = False
    save_as = StringField(_l("Name for these rules"), default="")

    def __init__(self, **defaults: Any) -> None:
        self.linked = (
            None if request.args.keys().isdisjoint(PARAMETERS.values()) else linked_variant()
        )
        rules = fields_for(as_far_as_it_applies(self.linked or _last_rules(), self.digital))
        # A draft's rules are out of date once a link or another game has brought new ones.
        self.basis = digest(bool(self.linked), as_query(rules))
        # What a sent form leaves out is the link's rule or the printed one, and never the last.
        super().__init__(data=defaults if request.form and not self.linked else rules | defaults)

    def agreed(self) -> Variant:
        variant = super().agreed()
        return replace(variant, name=tidy(self.save_as.data or "") or variant.name)

    def table(self) -> tuple[Sheet, SeatPlan | None]:
        raise NotImplementedError


def set_up(
    form: NewGameForm, template: str, first_page: str, **context: Any
) -> ResponseReturnValue:
    just_saved = None
    if form.accepted():
        with errors_shown_on(form):
            if "save" not in request.form:
                sheet, seat_plan = form.table()
                sheet = replace(sheet, heading=Heading(day=today()))
                if tidy(form.save_as.data or ""):
                    _save(form)
                return done(first_page, address=_start_once(form, sheet, seat_plan))
            just_saved = _save(form)
    page = render_template(
        template,
        form=form,
        offers=offers_for(form, form.digital),
        just_saved=just_saved and just_saved.variant,
        earlier=just_saved and earlier_version(just_saved),
        **context,
    )
    return page, 422 if form.errors else 200


def _last_rules() -> Variant:
    """A digital game has no say in which cards the family owns."""
    played = games_of(device(), AS_PLAYER, ~FROM_PAPER, limit=1)
    if not played:
        return Variant()
    last = load(played[0].address).sheet.variant
    if not played[0].summary["digital"]:
        return last
    if not (real := games_of(device(), AS_PLAYER, ~FROM_PAPER, ~DIGITAL, limit=1)):
        return last
    owned = load(real[0].address).sheet.variant
    dealt = as_far_as_it_applies(owned, digital=True)
    same_game = (last.box, last.phases, last.advance) == (dealt.box, dealt.phases, dealt.advance)
    return replace(last, decks=owned.decks, box=owned.box if same_game else last.box)


def _save(form: NewGameForm) -> ListRow:
    """A set that was picked, changed and saved under its own name is brought up to date."""
    variant = replace(form.agreed(), name=tidy(form.save_as.data or ""))
    names = {look_of(form.picked_name)} & {look_of(variant.name)}
    replacing = next((row.id for row in lists_of(device()) if look_of(row.name) in names), None)
    limits.spend(SAVES)
    row = save_rules(device(), variant, replacing)
    form.named.data, form.named.raw_data = fields_for(variant)["named"], None
    form.save_as.data, form.save_as.raw_data = "", None
    return row


def _start_once(form: VariantForm, sheet: Sheet, seat_plan: SeatPlan | None) -> str:
    """The same form again is a double tap, and gets the same game, until that has been played."""
    limits.spend(limits.NEW_GAMES)
    origin = digest(device(), form.data)
    while len(load(address := starting.start(sheet, device(), origin, seat_plan)).log.events) > 1:
        origin = digest(origin)
    return address
