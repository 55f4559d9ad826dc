"""What both set-ups do: begin with the right rules, save a set of them, and start one game."""

from dataclasses import replace
from typing import Any

from flask import render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import lazy_gettext as _l
from wtforms import StringField

from scorekeeper.games import starting
from scorekeeper.games.book.listing import AS_PLAYER, DIGITAL, FROM_PAPER, LATEST_GAMES, games_of
from scorekeeper.games.book.saved_lists import earlier_version, list_called, save_rules
from scorekeeper.games.core.days import in_order_of_days
from scorekeeper.games.core.game import Game, load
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
from .offers import as_far_as_it_applies, offers_for, with_real_cards
from .variant_form import VariantForm, as_query, fields_for, goes_by_name_of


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
    """Those of the latest game, or of its saved set if that has been changed since."""
    if (game := _latest_game()) is None:
        return Variant()
    last = game.sheet.variant
    if game.digital and (real := _latest_game(~DIGITAL)):
        last = with_real_cards(last, real.sheet.variant)
    saved = list_called(device(), last.name) if last.name else None
    return saved.variant if saved and not goes_by_name_of(last, saved.variant) else last


def _latest_game(*kind: Any) -> Game | None:
    """By its day, so that correcting an old game does not bring back its rules."""
    played = games_of(device(), AS_PLAYER, ~FROM_PAPER, *kind, limit=LATEST_GAMES)
    return load(in_order_of_days(played)[-1].address) if played else None


def _save(form: NewGameForm) -> ListRow:
    """A set that was picked, changed and saved under its own name is brought up to date."""
    variant = replace(form.agreed(), name=tidy(form.save_as.data or ""))
    picked = look_of(form.picked_name) == look_of(variant.name)
    old = list_called(device(), variant.name) if picked else None
    if old and form.digital:
        variant = with_real_cards(variant, old.variant)
    limits.spend(SAVES)
    row = save_rules(device(), variant, old.id if old else None)
    # The form then holds the set itself: a surprise list, for one, is no longer a surprise.
    form.fill_in(fields_for(as_far_as_it_applies(row.variant, form.digital)) | {"save_as": ""})
    return row


def _start_once(form: VariantForm, sheet: Sheet, seat_plan: SeatPlan | None) -> str:
    """The same form again is a double tap, and gets the same game, until that has been played."""
    limits.spend(limits.NEW_GAMES)
    origin = digest(device(), form.data)
    while len(load(address := starting.start(sheet, device(), origin, seat_plan)).log.events) > 1:
        origin = digest(origin)
    return address
