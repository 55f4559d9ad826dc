"""The form with which a table agrees its rules, for a new game or a running one."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs, urlencode

from flask import request
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from werkzeug.datastructures import MultiDict
from wtforms import (
    HiddenField,
    RadioField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    StringField,
)

from scorekeeper.rules import CLASSIC, Phase, RuleError
from scorekeeper.rules.boxes import BOXES
from scorekeeper.rules.names import tidy
from scorekeeper.rules.phase_lists import (
    ELEVEN_TO_TWENTY,
    MASTER,
    format_list,
    parse_list,
    random_phases,
)
from scorekeeper.rules.variants import EVEN_PHASES, ODD_PHASES, Advance, Box, Variant, first_phases

from .house_rule_fields import HouseRuleFields, house_rule_fields

Phases = tuple[int | Phase, ...]

_FIXED: dict[str, Phases] = {
    "classic": Variant().phases,
    "even": EVEN_PHASES,
    "odd": ODD_PHASES,
    "master": MASTER,
    "eleven": ELEVEN_TO_TWENTY,
}
_NUMBERS = first_phases(len(CLASSIC))
_CHOICES = [SelectChoice(str(number)) for number in _NUMBERS]
OWN = "own:"


class VariantForm(HouseRuleFields):
    """`variant` is the name of a choice, or "own:" and the text of a table's own list.

    A button named `use` holds values for some fields, as a query. A script fills them in. Without
    one the form is sent, and comes back with them filled in.
    """

    variant = StringField(default="classic")
    count = SelectField(_l("Last phase"), choices=_CHOICES[:-1], coerce=int, default=5)
    chosen = SelectMultipleField(choices=_CHOICES, coerce=int)
    # Made with the form, so that sending it twice gives one list and one game.
    seed = HiddenField(default=lambda: secrets.token_hex(8))
    advance = RadioField(
        choices=lambda: [
            SelectChoice(Advance.WHEN_MADE, _("Move on when you make your phase")),
            SelectChoice(Advance.EVERY_HAND, _("Everyone moves on after each hand")),
            SelectChoice(Advance.ANY_ORDER, _("Make the phases in any order")),
        ],
        default=Advance.WHEN_MADE,
    )
    # As a query: a name, and the values that the fields must keep for it to apply.
    named = StringField(default="")

    def __init__(self, **options: Any) -> None:
        self.only_filled_in = "use" in request.form
        if self.only_filled_in:
            options["formdata"] = _filled_in(MultiDict(request.form))
        super().__init__(**options)  # type: ignore[no-untyped-call]

    def accepted(self) -> bool:
        return not self.only_filled_in and bool(self.validate_on_submit())

    def agreed(self) -> Variant:
        advance = Advance(self.advance.data)
        if self.variant.data == "ten_hands":
            if advance.any_order:
                raise RuleError("Ten hands takes the phases in order. For any order, pick Classic.")
            advance = Advance.EVERY_HAND
        kept = _kept_for(self.named.data or "")
        holds = all(self._values(field) == values for field, values in kept.items())
        name = self.picked_name if holds else ""
        variant = Variant(self._phases(), advance, **self.house_rules(), name=name)
        return replace(variant, move_on_after=variant.misses_allowed)

    def fill_in(self, fields: Mapping[str, Any]) -> None:
        for name, value in fields.items():
            self[name].process(None, value)
            self[name].raw_data = None

    @property
    def so_far(self) -> Variant | None:
        """What the fields say, unless that would be refused."""
        try:
            return self.agreed()
        except (RuleError, ValueError, TypeError):
            return None

    @property
    def usual_choices(self) -> dict[str, str]:
        """Each field's default, which a form that comes back no longer shows."""
        return {
            field.name: str(field.default)
            for field in self
            if isinstance(field.default, int | float)
        }

    @property
    def own_list(self) -> Phases:
        """The table's own list, if that is what is chosen."""
        try:
            return self._phases() if str(self.variant.data).startswith(OWN) else ()
        except RuleError:
            return ()

    @property
    def picked_name(self) -> str:
        """Of the set that these rules began as, whatever has been changed since."""
        return tidy(_read(self.named.data or "").get("name", [""])[0])

    def _values(self, field: str) -> list[str]:
        data = self[field].data if field in self else None
        values = data if isinstance(data, list) else ["y" if data is True else data]
        return [str(value).replace("\r\n", "\n") for value in values]

    def _phases(self) -> Phases:
        match str(self.variant.data):
            case "ten_hands":
                return _NUMBERS
            case "first":
                return first_phases(self.count.data)
            case "chosen" if not self.chosen.data:
                raise RuleError("Tick the phases to play.")
            case "chosen":
                return tuple(sorted(set(self.chosen.data or ())))
            case "random":
                return random_phases(int.from_bytes(str(self.seed.data)[:32].encode()))
            case choice if choice in _FIXED:
                return _FIXED[choice]
            case choice:
                return parse_list(choice.removeprefix(OWN))


def fields_for(variant: Variant) -> dict[str, Any]:
    """What to fill the form with, so that it shows these rules."""
    listed = _list_fields(variant)
    fields = {**listed, "advance": variant.advance.value, **house_rule_fields(variant), "named": ""}
    if variant.name:
        # An own list's name goes with its phases. Any other lasts while rules are only added.
        kept = listed if listed["variant"].startswith(OWN) else listed | _unusual(fields)
        fields["named"] = as_query({"name": variant.name, **kept})
    return fields


def goes_by_name_of(variant: Variant, saved: Variant) -> bool:
    """Whether these rules keep all that the saved set's name goes with."""
    fields = _read(as_query(fields_for(variant)))
    return _kept_for(fields_for(saved)["named"]).items() <= fields.items()


def _kept_for(named: str) -> dict[str, list[str]]:
    return {field: values for field, values in _read(named).items() if field != "name"}


def box_fields(box: Box) -> dict[str, Any]:
    """The fields that a box has a say in."""
    return _unusual(fields_for(BOXES[box])) | {"box": box.value}


def as_query(fields: Mapping[str, Any]) -> str:
    return urlencode(fields, doseq=True)


def _read(query: str) -> dict[str, list[str]]:
    return parse_qs(query, keep_blank_values=True)


def _unusual(fields: Mapping[str, Any]) -> dict[str, Any]:
    printed = fields_for(Variant())
    return {name: value for name, value in fields.items() if value != printed.get(name)}


def _filled_in(sent: MultiDict[str, str]) -> MultiDict[str, str]:
    """What the last box set goes back to the printed rule, unless it was changed since."""
    used, printed = _read(sent["use"]), fields_for(Variant())
    if "box" in used and sent.get("box") in BOXES:
        for name, value in box_fields(Box(sent["box"])).items():
            if sent.get(name) == value:
                sent[name] = printed[name]
    for name, values in used.items():
        sent.setlist(name, values)
    return sent


def _list_fields(variant: Variant) -> dict[str, Any]:
    phases = variant.phases
    if phases == _NUMBERS and variant.advance.together:
        return {"variant": "ten_hands"}
    if choice := next((name for name, fixed in _FIXED.items() if fixed == phases), None):
        return {"variant": choice}
    if phases == first_phases(len(phases)):
        return {"variant": "first", "count": str(len(phases))}
    if phases == tuple(number for number in _NUMBERS if number in phases):
        return {"variant": "chosen", "chosen": list(map(str, phases))}
    return {"variant": OWN + format_list(phases)}
