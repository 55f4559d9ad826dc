"""The questions that come up at a table, answered by the rules that it plays.

A rule in force comes first, and whatever it overrules is left out.
"""

from collections.abc import Iterator
from dataclasses import replace

from flask_babel import gettext as _
from flask_babel import ngettext

from scorekeeper.rules import Kind
from scorekeeper.rules.boxes import BOXES
from scorekeeper.rules.variants import Box, Skips, Variant

from .phase_facts import kind_words
from .sources import Answer, Source, Statement, Topic

table, printed, ours = Source.TABLE.says, Source.SHEETS.says, Source.OURS.says


def topics(variant: Variant) -> list[Topic]:
    every = (
        (_("This table's own rules"), _rulings(variant)),
        (_("Wilds"), _wilds()),
        (_("Skips"), _skips(variant)),
        (_("Laying down"), _laying_down(variant)),
        (_("Hitting and going out"), _hitting(variant)),
        (_("Winning and ties"), _winning(variant)),
        (_("Coming and going"), _players(variant)),
        (_("Cards and boxes"), (*_cards(variant), *_boxes(variant))),
        (_("Kinds of group"), _kinds()),
        (_("Variants"), _variants()),
    )
    return [Topic(title, held) for title, answers in every if (held := tuple(answers))]


def _rulings(variant: Variant) -> Iterator[Answer]:
    if variant.rulings:
        agreed = tuple(Statement(Source.TABLE, ruling) for ruling in variant.rulings)
        yield Answer(
            _("What else has this table agreed?"), agreed, _("house rules, rulings"), overrules=True
        )


def _wilds() -> Iterator[Answer]:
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


def _skips(variant: Variant) -> Iterator[Answer]:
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


def _laying_down(variant: Variant) -> Iterator[Answer]:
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


def _hitting(variant: Variant) -> Iterator[Answer]:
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
        _no_points(variant)
        or table(
            _("Yes. It takes %(points)s points off your total.", points=variant.out_bonus)
            + " "
            + _("A total may go below zero."),
            variant.out_bonus,
        )
        or printed(_("No. You score 0, and the others score what they hold.")),
        _("minus, negative"),
    )


def _no_points(variant: Variant) -> tuple[Statement, ...]:
    return table(_("No points are counted. Only the phases matter."), not variant.count_points)


def _winning(variant: Variant) -> Iterator[Answer]:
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


def _players(variant: Variant) -> Iterator[Answer]:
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


def _cards(variant: Variant) -> Iterator[Answer]:
    box, usual = variant.box, Variant()
    costs = _(
        "1 to 9 cost 5 points, 10 to 12 cost 10, a Skip costs %(skip)s and a Wild %(wild)s.",
        skip=variant.skip_points,
        wild=variant.wild_points,
    )
    agreed = (variant.skip_points, variant.wild_points) != (usual.skip_points, usual.wild_points)
    yield Answer(
        _("What do the cards left in my hand cost?"),
        _no_points(variant)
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


def _boxes(variant: Variant) -> Iterator[Answer]:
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


def _kinds() -> Iterator[Answer]:
    for kind in Kind:
        name, meaning = kind_words(kind)
        in_print = kind in (Kind.SET, Kind.RUN, Kind.COLOR)
        yield Answer(name, (printed if in_print else ours)(meaning))


def _variants() -> Iterator[Answer]:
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
