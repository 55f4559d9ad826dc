"""A game's rules in the few words that the board's header has room for."""

from flask_babel import gettext as _
from flask_babel import ngettext

from scorekeeper.rules.boxes import BOXES
from scorekeeper.rules.variants import Variant

from ..text.house_rules import box_words, rules_in_force, variant_words
from ..text.numbers_dates import signed

_ROOM = 36


def chip_words(variant: Variant, title: str) -> str:
    """Its name, and what that leaves unsaid: the rules themselves if they fit, or their number."""
    name, box = title or variant_words(variant), BOXES[variant.box]
    said = rules_in_force(box) if variant_words(box) in name else []
    if said and name == variant_words(box):
        name = box_words(variant.box)[0]
    rules = [rule for rule in rules_in_force(variant) if rule not in said]
    briefly = _brief_forms(variant)
    words = " · ".join([name, *(briefly.get(rule, rule) for rule in rules)])
    if len(words) <= _ROOM or not rules:
        return words
    counted = str(ngettext("%(num)s house rule", "%(num)s house rules", len(rules)))
    return f"{name} · " + counted.replace(" ", "\N{NO-BREAK SPACE}", 1)


def _brief_forms(variant: Variant) -> dict[str, str]:
    forms = (
        (Variant(out_bonus=variant.out_bonus), _("out") + f" {signed(-variant.out_bonus)}"),
        (Variant(wild_points=variant.wild_points), _("Wild") + f" {variant.wild_points}"),
        (Variant(skip_points=variant.skip_points), _("Skip") + f" {variant.skip_points}"),
        (Variant(count_points=False), _("no points")),
    )
    return {rule: brief for alone, brief in forms for rule in rules_in_force(alone)}
