"""A field for each house rule. Left out of a form, each is the printed rule."""

from collections.abc import Callable, Iterable
from typing import Any

from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from flask_babel import ngettext
from wtforms import BooleanField, SelectChoice, SelectField, StringField, TextAreaField

from scorekeeper.rules.sheet.scores import parse_points
from scorekeeper.rules.variants import (
    CARD_VALUES,
    HOUSE_RULES,
    MAX_BONUS,
    MAX_MISSES,
    Box,
    Skips,
    Variant,
    rulings_in,
)

from ..core.responses import Form
from ..text.house_rules import rule_sentence


def _select(rule: str, label: Any, values: Iterable[Any], words: Callable[[Any], str]) -> Any:
    """An option that is not the printed rule carries the sentence for the summary."""
    printed = HOUSE_RULES[rule].default

    def choices() -> list[SelectChoice]:
        return [
            SelectChoice(
                str(value or ""),
                words(value),
                render_kw={"data-says": "" if value == printed else rule_sentence(rule, value)},
            )
            for value in values
        ]

    return SelectField(label, choices=choices, default=str(printed or ""))


def _misses_words(misses: int | None) -> str:
    if misses is None:
        return _("Never")
    return ngettext("After %(num)s miss", "After %(num)s misses", misses)


def _skips_words(skips: Skips) -> str:
    return {
        Skips.CHOSEN: _("Whoever you choose"),
        Skips.NEXT: _("The next player"),
        Skips.ONCE_A_ROUND: _("Anyone, once a round"),
    }[skips]


class HouseRuleFields(Form):
    wild_points = _select("wild_points", _l("A Wild costs"), CARD_VALUES, str)
    skip_points = _select("skip_points", _l("A Skip costs"), CARD_VALUES, str)
    out_bonus = StringField(_l("Bonus for going out"), default="")
    decks = _select("decks", _l("Decks"), (1, 2), str)
    move_on_after = _select(
        "move_on_after",
        _l("Move on without the phase"),
        (None, *range(1, MAX_MISSES + 1)),
        _misses_words,
    )
    skips = _select("skips", _l("Who is skipped"), Skips, _skips_words)
    must_discard = BooleanField(_l("You must discard to go out"))
    no_points = BooleanField(_l("No points are counted"))
    rulings = TextAreaField(_l("Rulings in your own words"), default="")
    # It is set by a box's button, along with the rules that come in that box.
    box = _select("box", _l("Box"), Box, str)

    def house_rules(self) -> dict[str, Any]:
        return {
            "wild_points": int(self.wild_points.data),
            "skip_points": int(self.skip_points.data),
            "out_bonus": parse_points((self.out_bonus.data or "").strip() or "0", MAX_BONUS),
            "decks": int(self.decks.data),
            "move_on_after": int(self.move_on_after.data or 0) or None,
            "skips": Skips(self.skips.data),
            "must_discard": self.must_discard.data,
            "count_points": not self.no_points.data,
            "rulings": rulings_in(self.rulings.data or ""),
            "box": Box(self.box.data),
        }


def house_rule_fields(variant: Variant) -> dict[str, str]:
    """What a browser would send for these rules."""
    fields = variant.house_rules | {
        "must_discard": "y" * variant.must_discard,
        "rulings": "\n".join(variant.rulings),
    }
    fields["no_points"] = "y" * (not fields.pop("count_points"))
    return {name: str(value or "") for name, value in fields.items()}
