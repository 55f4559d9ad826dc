"""The fields with which a table agrees its rules, for a new game or a running one."""

import secrets
from types import SimpleNamespace
from typing import Any

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from wtforms import (
    BooleanField,
    Field,
    HiddenField,
    RadioField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    StringField,
)

from scorekeeper.rules import CLASSIC, Phase, RuleError
from scorekeeper.rules.cards import WILD_POINTS
from scorekeeper.rules.phase_lists import (
    ELEVEN_TO_TWENTY,
    MASTER,
    format_list,
    parse_list,
    random_phases,
)
from scorekeeper.rules.variants import (
    EVEN_PHASES,
    HOUSE_RULES,
    ODD_PHASES,
    Advance,
    Variant,
    first_phases,
)

from ..core.responses import Form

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
_OWN = "own:"
_CHEAP_WILD = 20


class CheapWildField(BooleanField):
    """A tick that stands for a Wild's lower value."""

    def process_data(self, value: Any) -> None:
        self.data = value == _CHEAP_WILD

    def populate_obj(self, obj: object, name: str) -> None:
        setattr(obj, name, _CHEAP_WILD if self.data else WILD_POINTS)


class VariantForm(Form):
    """`variant` is the name of a choice, or "own:" and the text of a table's own list."""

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
    # One field for each house rule, under its name.
    wild_points = CheapWildField(_l("A Wild costs 20 points"))
    must_discard = BooleanField(_l("You must discard to go out"))

    def agreed(self) -> Variant:
        advance = Advance(self.advance.data)
        if self.variant.data == "ten_hands":
            if advance.any_order:
                raise RuleError("Ten hands takes the phases in order. For any order, pick Classic.")
            advance = Advance.EVERY_HAND
        rules = SimpleNamespace()
        for field in self.house_rules:
            field.populate_obj(rules, field.short_name)
        return Variant(self._phases(), advance, **vars(rules))

    @property
    def house_rules(self) -> list[Field]:
        return [self[name] for name in HOUSE_RULES if name in self]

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
                return parse_list(choice.removeprefix(_OWN))

    @property
    def own_list(self) -> Phases:
        """The table's own list, if that is what is chosen."""
        try:
            return self._phases() if str(self.variant.data).startswith(_OWN) else ()
        except RuleError:
            return ()


def fields_for(variant: Variant) -> dict[str, Any]:
    """What to fill the form with, so that it shows these rules."""
    phases = variant.phases
    fields = {"advance": variant.advance, **variant.house_rules}
    if phases == _NUMBERS and variant.advance.together:
        return fields | {"variant": "ten_hands"}
    if choice := next((name for name, fixed in _FIXED.items() if fixed == phases), None):
        return fields | {"variant": choice}
    if phases == first_phases(len(phases)):
        return fields | {"variant": "first", "count": len(phases)}
    if phases == tuple(number for number in _NUMBERS if number in phases):
        return fields | {"variant": "chosen", "chosen": list(phases)}
    return fields | {"variant": _OWN + format_list(phases)}
