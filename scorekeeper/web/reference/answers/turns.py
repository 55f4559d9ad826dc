"""Answers about playing a hand."""

from collections.abc import Iterator

from flask_babel import gettext as _
from flask_babel import ngettext

from scorekeeper.rules.variants import Skips, Variant

from ..sources import Answer, Source, Statement, ours, printed, table
from .players import no_points


def wilds() -> Iterator[Answer]:
    yield Answer(
        _("What can a Wild stand for?"),
        printed(_("Any number card, in any color. It is never a Skip.")),
    )
    yield Answer(
        _("How many Wilds can I use?"),
        printed(_("As many as you like, as long as the phase has one card that is not a Wild."))
        + ours(_("Each group needs such a card.")),
        _("only, all, limit, natural"),
    )
    yield Answer(
        _("Can I swap a Wild that is on the table?"),
        printed(_("No. Once it is laid, it stays where it is and keeps its value.")),
    )
    yield Answer(
        _("Can I take a Wild from the discard pile?"),
        printed(_("Yes, even when it is the first card turned up.")),
    )


def skips(variant: Variant) -> Iterator[Answer]:
    once = variant.skips is Skips.ONCE_A_ROUND
    not_again = table(
        _("Nobody is skipped again until play has come back to whoever skipped them."), once
    )
    to_next = table(_("The next player who can be skipped."), variant.skips is Skips.NEXT)
    yield Answer(
        _("Who loses a turn?"),
        to_next or not_again + printed(_("Whoever discards the Skip chooses any other player.")),
        _("skip, choose, next"),
    )
    yield Answer(
        _("How often can one player be skipped?"),
        not_again
        or ours(_("Any number of times, but never while they are still waiting to lose a turn."))
        + Source.SHEET_2005.says(
            _("That is how we read the printed limit of one Skip against a player in each round.")
        ),
        _("twice, again, in a row, same person, stack"),
    )
    yield Answer(
        _("Can I pick up a Skip, or use it in a phase?"),
        printed(_("No. It is never taken from the discard pile, and never part of a group.")),
    )
    yield Answer(
        _("What if the first card turned up is a Skip?"),
        printed(_("The first player loses their turn.")),
    )
    yield Answer(
        _("Can I go out on a Skip?"),
        printed(_("Yes.")) + ours(_("Nobody is skipped, and nothing carries into the next hand.")),
        _("last card, end, finish"),
    )


def _keep_one(variant: Variant) -> tuple[Statement, ...]:
    return table(_("Keep one card to discard."), variant.must_discard)


def laying_down(variant: Variant) -> Iterator[Answer]:
    yield Answer(
        _("Can I lay down part of my phase?"),
        printed(_("No. Lay the whole phase at once, and only one phase in a hand.")),
    )
    yield Answer(
        _("Can I lay down more than it asks for?"),
        _keep_one(variant)
        + printed(_("A group may be longer, but there is never an extra group.")),
    )
    yield Answer(
        _("Can two sets be the same number?"), printed(_("Yes. Six 7s make two sets of 3."))
    )
    yield Answer(
        _("Can a run go from 12 on to 1?"),
        printed(_("No. A run stays within 1 to 12.")),
        _("wrap around"),
    )
    together = table(
        _("No. Everyone moves on after each hand, made or not."), variant.advance.together
    )
    any_order = table(
        _("No. Laying down completes a phase, and each hand you pick any that you still need."),
        variant.advance.any_order,
    )
    yield Answer(
        _("Do I have to go out to move on?"),
        together
        or any_order
        or _misses(variant)
        or printed(
            _("No. Everyone who laid down moves on, and the others try the same phase again.")
        ),
        _("stuck, repeat, miss, fail, advance, next phase, order"),
    )


def _misses(variant: Variant) -> tuple[Statement, ...]:
    if not variant.misses_allowed:
        return ()
    moves_on = ngettext(
        "No. You move on by laying down, or after missing a phase %(num)s time.",
        "No. You move on by laying down, or after missing one phase %(num)s hands running.",
        variant.misses_allowed,
    )
    return table(f"{moves_on} " + _("The last phase must always be made."))


def hitting(variant: Variant) -> Iterator[Answer]:
    yield Answer(
        _("When can I hit?"),
        printed(
            _(
                "On your own turn, once you have laid down. "
                "That includes the turn in which you lay down."
            )
        ),
    )
    yield Answer(
        _("Where can I hit, and how many cards?"),
        _keep_one(variant)
        + printed(
            _("On anyone's groups, with as many cards as fit. A run of 12 takes nothing more.")
        ),
    )
    yield Answer(
        _("Which end of a run does a Wild go on?"), printed(_("Whoever plays it chooses."))
    )
    yield Answer(
        _("Do I need a discard to go out?"),
        table(_("Yes. Your last card cannot be hit."), variant.must_discard)
        or printed(_("No, you may lay down or hit your last card.")),
    )
    yield Answer(
        _("Can I discard the card that I just took?"),
        printed(_("Yes. You may discard any card, even a Wild.")),
    )
    refill = _("Shuffle the discards, except the top one, into a new pile.")
    third_time = (
        _("The third time it runs out, the hand ends and everyone scores what they hold.")
        if variant.count_points
        else _("The third time it runs out, the hand ends with nobody out.")
    )
    yield Answer(
        _("What if the draw pile runs out?"),
        ours(f"{refill} {third_time}"),
        _("empty deck, no cards left, reshuffle"),
    )
    yield Answer(
        _("Is there a bonus for going out?"),
        no_points(variant)
        or table(
            _("Yes. It takes %(points)s points off your total.", points=variant.out_bonus)
            + " "
            + _("A total may go below zero."),
            variant.out_bonus,
        )
        or printed(_("No. You score 0, and the others score what they hold.")),
        _("minus, negative"),
    )
