"""The questions that come up at a table, answered by the rules that it plays.

A rule in force comes first, and whatever it overrules is left out.
"""

from collections.abc import Iterator

from flask_babel import gettext as _

from scorekeeper.rules.variants import Variant

from ..sources import Answer, Source, Statement, Topic
from . import boxes, players, turns


def topics(variant: Variant) -> list[Topic]:
    every = (
        (_("This table's own rules"), _rulings(variant)),
        (_("Wilds"), turns.wilds()),
        (_("Skips"), turns.skips(variant)),
        (_("Laying down"), turns.laying_down(variant)),
        (_("Hitting and going out"), turns.hitting(variant)),
        (_("Winning and ties"), players.winning(variant)),
        (_("Coming and going"), players.coming_and_going(variant)),
        (_("Cards and boxes"), (*boxes.cards(variant), *boxes.editions(variant))),
        (_("Kinds of group"), boxes.kinds()),
        (_("Variants"), boxes.variants()),
    )
    return [Topic(title, held) for title, answers in every if (held := tuple(answers))]


def _rulings(variant: Variant) -> Iterator[Answer]:
    if variant.rulings:
        agreed = tuple(Statement(Source.TABLE, ruling) for ruling in variant.rulings)
        yield Answer(
            _("What else has this table agreed?"), agreed, _("house rules, rulings"), overrules=True
        )
