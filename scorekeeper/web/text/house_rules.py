"""Each house rule in the reader's language."""

from collections.abc import Iterator

from flask_babel import gettext as _

from scorekeeper.rules.variants import Variant


def rule_words(variant: Variant) -> dict[str, str]:
    """By name, what each rule says in this game, as part of a sentence."""
    return {
        "wild_points": _("a Wild now costs %(points)s", points=variant.wild_points),
        "must_discard": (
            _("you must discard to go out")
            if variant.must_discard
            else _("you may go out by hitting")
        ),
    }


def rules_changed(old: Variant, new: Variant) -> Iterator[str]:
    words, was = rule_words(new), old.house_rules
    return (words[name] for name, value in new.house_rules.items() if value != was[name])
