"""Each house rule in the reader's language."""

from collections.abc import Iterator

from flask_babel import gettext as _
from flask_babel import ngettext

from scorekeeper.rules.variants import Box, Skips, Variant


def rule_words(variant: Variant) -> dict[str, str]:
    """By name, what each rule says in this game, as part of a sentence."""
    return {
        "wild_points": _("a Wild costs %(points)s points", points=variant.wild_points),
        "must_discard": (
            _("you must discard to go out")
            if variant.must_discard
            else _("you may go out by hitting")
        ),
        "skip_points": _("a Skip costs %(points)s points", points=variant.skip_points),
        "out_bonus": (
            _("going out takes %(points)s points off", points=variant.out_bonus)
            if variant.out_bonus
            else _("there is no bonus for going out")
        ),
        "move_on_after": (
            ngettext(
                "move on after %(num)s miss", "move on after %(num)s misses", variant.move_on_after
            )
            if variant.move_on_after
            else _("every phase must be made")
        ),
        "count_points": _("points count") if variant.count_points else _("no points are counted"),
        "decks": _("one deck") if variant.decks == 1 else _("two decks"),
        "skips": {
            Skips.CHOSEN: _("you choose whom to skip"),
            Skips.NEXT: _("a Skip hits the next player"),
            Skips.ONCE_A_ROUND: _("nobody is skipped twice in a round"),
        }[variant.skips],
        "box": {
            Box.CLASSIC: _("the classic box"),
            Box.GERMAN: _("the German box"),
            Box.MASTER: _("the German Master box"),
            Box.MASTERS: _("the American Masters box"),
        }[variant.box],
        "rulings": " ".join(variant.rulings) or _("no rulings of our own"),
    }


def rules_changed(old: Variant, new: Variant) -> Iterator[str]:
    words, was = rule_words(new), old.house_rules
    return (words[name] for name, value in new.house_rules.items() if value != was[name])


def rules_in_force(variant: Variant) -> list[str]:
    """Those that differ from the printed rules, each to stand by itself."""
    return [words[0].upper() + words[1:] for words in rules_changed(Variant(), variant)]
