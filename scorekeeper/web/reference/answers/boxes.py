"""Answers about the cards, the boxes and other ways to play."""

from collections.abc import Iterator
from dataclasses import replace

from flask_babel import gettext as _

from scorekeeper.rules import Kind
from scorekeeper.rules.boxes import BOXES
from scorekeeper.rules.variants import Box, Variant

from ..phase_facts import kind_words
from ..sources import Answer, Source, Statement, ours, printed, table
from .players import no_points


def cards(variant: Variant) -> Iterator[Answer]:
    box, usual = variant.box, Variant()
    costs = _(
        "1 to 9 cost 5 points, 10 to 12 cost 10, a Skip costs %(skip)s and a Wild %(wild)s.",
        skip=variant.skip_points,
        wild=variant.wild_points,
    )
    agreed = (variant.skip_points, variant.wild_points) != (usual.skip_points, usual.wild_points)
    yield Answer(
        _("What do the cards left in my hand cost?"),
        no_points(variant)
        or (table if agreed else printed)(costs)
        + Source.MASTER.says(_("Any other special card costs 20 points."), box.own_deck),
        _("how much, wild, skip"),
    )
    yield Answer(
        _("Which cards are in the deck?"),
        table(_("Two decks are shuffled together."), variant.decks == 2)
        + (
            Source.MASTER.says(_master_deck(), box.own_deck)
            or Source.MASTERS.says(_("A Masters deck has only 2 Skips."), box.two_skips)
            or printed(
                _("One deck has 108: 1 to 12 twice in each of four colors, 8 Wilds and 4 Skips.")
            )
        ),
        _("how many"),
    )
    yield Answer(
        _("Can we use ordinary playing cards?"),
        ours(
            _(
                "Yes. Two packs with four jokers make one classic deck. Suits are colors, "
                "ace to queen are 1 to 12, kings are Wilds, and the jokers are Skips."
            )
        ),
        _("regular, normal, standard, poker"),
    )


def _master_deck() -> str:
    return str(_("A Master deck has 35 special cards. For what they do, see the box's own sheet."))


def editions(variant: Variant) -> Iterator[Answer]:
    def in_use(box: Box) -> tuple[Statement, ...]:
        if variant.box is not box:
            return ()
        if replace(variant, name="") != BOXES[box]:
            return table(_("It is played with this box, but this table's rules come first."))
        return table(_("It is played with this box."))

    differ = _("edition, version, difference, differ")
    yield Answer(
        _("How does the German classic box differ?"),
        in_use(Box.GERMAN)
        + Source.GERMAN.says(
            _(
                "Its colors are red, purple, yellow and green. By its own rules a Wild costs 20, "
                "and one source has the Skip at 20 too."
            )
        ),
        differ,
    )
    yield Answer(
        _("What is Master, the German box?"),
        in_use(Box.MASTER)
        + Source.MASTER.says(
            _(
                "By its own rules it has a different list of ten phases, "
                "and every special card costs 20."
            )
            + f" {_master_deck()} "
            + _("It is not the American Masters.")
        ),
        differ,
    )
    yield Answer(
        _("What is Masters, the American box?"),
        in_use(Box.MASTERS)
        + Source.MASTERS.says(
            _(
                "By its own rules the phases are made in any order, and each player announces "
                "theirs after the deal. It has 2 Skips and a save pile. "
                "It is not the German Master."
            )
        ),
        differ,
    )
    yield Answer(
        _("How does the Masters save pile work?"),
        Source.MASTERS.says(
            _("Only the American Masters box has one."), variant.box is not Box.MASTERS
        )
        + Source.MASTERS.says(
            _(
                "Once a hand, you may save a card in place of discarding. "
                "In a later hand, you may draw it instead of drawing from a pile."
            )
        ),
        _("keep, store, reserve"),
    )


def kinds() -> Iterator[Answer]:
    for kind in Kind:
        name, meaning = kind_words(kind)
        in_print = kind in (Kind.SET, Kind.RUN, Kind.COLOR)
        yield Answer(name, (printed if in_print else ours)(meaning))


def variants() -> Iterator[Answer]:
    yield Answer(
        _("Ten hands"),
        printed(_("Everyone moves on after each hand, made or not. The lowest total wins.")),
    )
    yield Answer(
        _("Fewer phases"),
        printed(_("Agree on the last phase before you start.")),
        _("shorter, quicker"),
    )
    yield Answer(_("Even phases"), printed(_("Play only phases 2, 4, 6, 8 and 10.")))
    yield Answer(
        _("Any order"),
        Source.MASTERS.says(
            _(
                "Look at your cards, then go for any phase that you still need. "
                "Complete them all to win."
            )
        ),
    )
    yield Answer(
        _("Other lists of phases"),
        Source.FANS.says(_("Phases 11 to 20 are a fan's list."))
        + ours(_("You can also play the odd phases, or a list of your own.")),
    )
    yield Answer(
        _("House rules"),
        ours(_("Any that you choose at set-up take the place of the printed rules here.")),
    )
