"""A game's rules in the reader's language."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from flask_babel import gettext as _
from flask_babel import ngettext

from scorekeeper.rules.boxes import BOXES
from scorekeeper.rules.phases import ELEVEN_TO_TWENTY, MASTER
from scorekeeper.rules.variants import (
    EVEN_PHASES,
    ODD_PHASES,
    Advance,
    Box,
    Skips,
    Variant,
    first_phases,
)

from .language import per_language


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
            Box.CLASSIC: _("the standard box"),
            Box.GERMAN: _("the German box"),
            Box.MASTER: _("the German Master box"),
            Box.MASTERS: _("the American Masters box"),
        }[variant.box],
        "rulings": (
            _("our rulings are “%(rulings)s”", rulings=" / ".join(variant.rulings))
            if variant.rulings
            else _("no rulings of our own")
        ),
    }


@per_language(256)
def rule_sentence(rule: str, value: Any) -> str:
    words = rule_words(replace(Variant(), **{rule: value}))[rule]
    return words[0].upper() + words[1:]


def rules_changed(old: Variant, new: Variant) -> Iterator[str]:
    """Apart from the list and the way to move on."""
    words, was = rule_words(new), old.house_rules
    changed = [words[name] for name, value in new.house_rules.items() if value != was[name]]
    same_list = (old.phases, old.advance) == (new.phases, new.advance)
    if same_list and old.name != new.name and (new.name or not changed):
        yield variant_words(new)
    yield from changed


def rules_in_force(variant: Variant) -> list[str]:
    """Those that differ from the printed rules and have a meaning here, each to stand by itself."""
    printed = Variant().house_rules
    rules = variant.house_rules | {"move_on_after": variant.misses_allowed}
    left_out = ("rulings",) if variant.count_points else ("rulings", "wild_points", "skip_points")
    unusual = (name for name in rules if name not in left_out and rules[name] != printed[name])
    return [*(rule_sentence(name, rules[name]) for name in unusual), *variant.rulings]


def box_words(box: Box) -> tuple[str, str]:
    """Its name, and what it changes."""
    return {
        Box.CLASSIC: (_("Standard box"), _("Red, blue, yellow and green. A Wild costs 25.")),
        Box.GERMAN: (_("German classic"), _("Purple in place of blue. A Wild costs 20.")),
        Box.MASTER: (
            _("Master (German)"),
            _("Ten phases of its own. Every special card costs 20."),
        ),
        Box.MASTERS: (
            _("Masters (American)"),
            _("The usual phases in any order, with 2 Skips and a save pile."),
        ),
    }[box]


@per_language(256)
def variant_words(variant: Variant) -> str:
    """A game's title."""
    name = variant.name
    if not name and variant.phases == Variant().phases and variant.advance.together:
        return _("Ten hands")
    if not name and variant.box is not Box.CLASSIC and variant.phases == BOXES[variant.box].phases:
        name = box_words(variant.box)[0]
    name = name or _list_words(variant)
    match variant.advance:
        case Advance.WHEN_MADE:
            return name
        case Advance.EVERY_HAND:
            return f"{name} · " + _("one hand each")
        case Advance.ANY_ORDER:
            return f"{name} · " + _("any order")


def _list_words(variant: Variant) -> str:
    phases = variant.phases
    known = {
        Variant().phases: _("Classic"),
        EVEN_PHASES: _("Even phases"),
        ODD_PHASES: _("Odd phases"),
        MASTER: _("Master"),
        ELEVEN_TO_TWENTY: _("Phases 11 to 20"),
    }
    if phases in known:
        return known[phases]
    if len(phases) > 1 and phases == first_phases(len(phases)):
        return _("Phases 1 to %(last)s", last=len(phases))
    return ngettext("%(num)s phase", "%(num)s phases", len(phases))
