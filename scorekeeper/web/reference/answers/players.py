"""Answers about who wins, and who can play."""

from collections.abc import Iterator

from flask_babel import gettext as _

from scorekeeper.rules.variants import Variant

from ..sources import Answer, Statement, ours, printed, table


def no_points(variant: Variant) -> tuple[Statement, ...]:
    return table(_("No points are counted. Only the phases matter."), not variant.count_points)


def winning(variant: Variant) -> Iterator[Answer]:
    advance = variant.advance
    yield Answer(
        _("Who wins?"),
        table(_("The lowest total after the last hand. Phases do not count."), advance.by_points)
        or table(
            _("Whoever first completes all the phases. The hand is played to its end."),
            advance.any_order or not variant.count_points,
        )
        or printed(
            _(
                "Whoever completes the last phase, whatever their points. "
                "The hand is played to its end first."
            )
        ),
        _("winner, game over, end of the game"),
    )
    if not advance.by_points:
        yield Answer(
            _("What if several finish in the same hand?"),
            table(
                _("Only they replay the last phase, and the first to go out wins."),
                not variant.count_points,
            )
            or printed(_("The lowest total among them wins.")),
            _("tie, tiebreak"),
        )
    if variant.count_points:
        yield Answer(
            _("What if the best players have the same total?"),
            printed(
                _(
                    "Only they replay the last phase, and the first to go out wins. "
                    "That hand adds no points."
                )
            ),
            _("tie, tiebreak"),
        )


def coming_and_going(variant: Variant) -> Iterator[Answer]:
    yield Answer(
        _("Who deals, and who starts?"),
        printed(_("The player on the dealer's left starts. The deal moves left after each hand."))
        + printed(_("Everyone is dealt 10 cards. The hand ends as soon as someone has none.")),
        _("goes first, clockwise, how many cards"),
    )
    yield Answer(
        _("Can seven or more play?"),
        table(_("Yes. Two decks are shuffled together."), variant.decks == 2)
        or printed(_("The printed game is for 2 to 6 players."))
        + ours(_("A bigger table can play with two decks shuffled together.")),
        _("7, 8, 9, eight, how many people, maximum"),
    )
    yield Answer(
        _("Can someone join late?"),
        table(
            _("Yes, on everyone's phase, with a total that the table picks."),
            variant.advance.together,
        )
        or table(_("Yes, on a phase that the table picks."), not variant.count_points)
        or ours(
            _(
                "Yes, on a phase and a total that the table picks. "
                "We suggest the lowest phase and the highest total."
            )
        ),
        _("new player, arrive"),
    )
    yield Answer(
        _("Can someone sit a hand out?"),
        table(_("Yes. They take that hand's highest score."), variant.advance.by_points)
        or table(_("A hand sat out is not a miss."), variant.misses_allowed)
        + ours(_("Yes. They make no phase and take no points.")),
        _("break, pause"),
    )
    yield Answer(
        _("What if someone leaves?"),
        ours(_("Their scores stay on the sheet, but they stop dealing and cannot win.")),
        _("quit, give up"),
    )
