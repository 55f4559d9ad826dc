"""What the printable card lists, and how many cards fit one sheet of A4 or Letter."""

from math import ceil

from flask_babel import gettext as _

from scorekeeper.rules.variants import Box, Variant

from ..text.house_rules import rules_in_force, variant_words
from ..text.nouns import phase_words

# Measured with static/css/reference/card.css, in a wide font and the longest language.
_LETTERS_IN_A_LINE = 44
_MOST_LINES = {4: 15, 2: 44}


def agreed_rules(variant: Variant) -> list[str]:
    """The way to advance and the house rules, where they are not the printed ones."""
    ways = (
        (variant.advance.together, _("Everyone moves on after each hand")),
        (variant.advance.any_order, _("Make the phases in any order")),
    )
    return [words for applies, words in ways if applies] + rules_in_force(variant)


def cards_on_a_sheet(variant: Variant) -> int:
    phases = (phase_words(variant.phase(step)) for step in variant.steps)
    lines = sum(ceil(len(text) / _LETTERS_IN_A_LINE) for text in (*phases, *agreed_rules(variant)))
    # A long title wraps, and these rules add to the turn and the card values.
    lines += 2 * (len(variant_words(variant)) > _LETTERS_IN_A_LINE / 2)
    lines += variant.must_discard + variant.box.own_deck + 3 * (variant.box is Box.MASTERS)
    return next((cards for cards, most in _MOST_LINES.items() if lines <= most), 1)
