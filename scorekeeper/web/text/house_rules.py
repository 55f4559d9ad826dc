"""Each house rule in the reader's language."""

from collections.abc import Iterator

from flask_babel import gettext as _

from scorekeeper.rules.variants import Variant


def rule_words(variant: Variant) -> dict[str, str]:
    """By name, what each rule says in this game, as part of a sentence."""
    return {
        "wild_points": _("a Wild costs %(points)s points", points=variant.wild_points),
        "must_discard": (
            _("you must discard to go out")
            if variant.must_discard
            else _("you may go out by hitting")
        ),
    }


def rules_changed(old: Variant, new: Variant) -> Iterator[str]:
    words, was = rule_words(new), old.house_rules
    return (words[name] for name, value in new.house_rules.items() if value != was[name])


def rules_in_force(variant: Variant) -> list[str]:
    """Those that differ from the printed rules, each to stand by itself."""
    return [words[0].upper() + words[1:] for words in rules_changed(Variant(), variant)]
