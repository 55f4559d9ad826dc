"""What the reference says about a phase, beyond its name."""

from functools import lru_cache

from flask import get_template_attribute
from flask_babel import format_decimal, format_percent
from flask_babel import gettext as _
from markupsafe import Markup

from scorekeeper.rules import CLASSIC, DECK, SKIP, WILD, Card, Kind, Phase
from scorekeeper.rules.examples import NearMiss, near_miss
from scorekeeper.rules.odds import Odds, deal_odds
from scorekeeper.rules.variants import Variant

from ..text.language import per_language

_NEARLY_ALWAYS = 0.995
_TOO_RARE_TO_ESTIMATE = 0.001


def quickly_known(phase: Phase) -> bool:
    """Other phases' facts can take most of a second each, so they wait until they are asked for."""
    return phase in CLASSIC


def cards_only(variant: Variant) -> Variant:
    """As much of a game as a phase's facts depend on."""
    return Variant(box=variant.box, decks=variant.decks)


def facts(phase: Phase, variant: Variant) -> tuple[NearMiss, Odds]:
    return _near_miss(phase), deal_odds(phase, variant.cards)


_near_miss = lru_cache(maxsize=512)(near_miss)


def deck_words(variant: Variant) -> str:
    """Which cards the odds assume, unless it is one classic deck."""
    if variant.box.own_deck:
        return str(_("That is with classic cards. The Master deck differs, so its odds do too."))
    deck = variant.cards
    if deck == DECK:
        return ""
    return str(
        _(
            "That is with %(cards)s cards, of which %(wilds)s are Wilds and %(skips)s are Skips.",
            cards=len(deck),
            wilds=deck.count(WILD),
            skips=deck.count(SKIP),
        )
    )


@per_language(1024)
def drawn_group(cards: tuple[Card, ...]) -> Markup:
    """A list has hundreds of cards, and a live update would draw them all again."""
    return Markup(get_template_attribute("core/cards.html", "faces")(cards))


def odds_words(odds: Odds) -> str:
    chance = odds.chance
    if not odds.exact:
        return _estimate_words(chance)
    if chance > _NEARLY_ALWAYS:
        return str(_("Almost every deal already holds it."))
    share = format_percent(chance, "@@@%")
    if chance > 0.5:
        return str(_("%(share)s of deals already hold it.", share=share))
    deals = format_decimal(round(1 / chance))
    return str(
        _("%(share)s of deals already hold it: about 1 in %(deals)s.", share=share, deals=deals)
    )


def _estimate_words(chance: float) -> str:
    if chance > _NEARLY_ALWAYS:
        return str(_("Almost every deal already holds it (an estimate)."))
    if chance < _TOO_RARE_TO_ESTIMATE:
        share = format_percent(_TOO_RARE_TO_ESTIMATE, "@%")
        return str(_("Under %(share)s of deals already hold it (an estimate).", share=share))
    share = format_percent(chance, "@@%" if chance >= 0.1 else "@%")
    return str(_("About %(share)s of deals already hold it (an estimate).", share=share))


def kind_words(kind: Kind) -> tuple[str, str]:
    """What a kind of group is called, and what it means."""
    return {
        Kind.SET: (_("Set"), _("One number, in any colors.")),
        Kind.RUN: (_("Run"), _("Numbers in a row, in any colors.")),
        Kind.COLOR: (_("One color"), _("Any numbers, repeats too, in one color.")),
        Kind.COLOR_RUN: (_("Color run"), _("Numbers in a row, in one color.")),
        Kind.EVEN_ODD: (_("Even or odd"), _("All even or all odd, in any colors.")),
        Kind.COLOR_EVEN_ODD: (_("Even or odd, one color"), _("All even or all odd, in one color.")),
    }[kind]
