"""The game's nouns in the reader's language."""

import time
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal

from babel.dates import format_timedelta
from babel.lists import format_list
from flask_babel import get_locale, ngettext
from flask_babel import gettext as _

from scorekeeper.games.core.game import Game
from scorekeeper.rules import Card, Color, Group, Kind, Phase, RuleError
from scorekeeper.rules.sheet import Entry
from scorekeeper.rules.standings import Standing
from scorekeeper.rules.variants import Variant

from .box import shade
from .language import per_language


@per_language(4096)
def phase_words(phase: Phase) -> str:
    text = " + ".join(group_words(group, len(list(same))) for group, same in groupby(phase.groups))
    return text[0].upper() + text[1:]


def group_words(group: Group, count: int = 1) -> str:
    size = group.size
    if group.kind is Kind.SET:
        return ngettext("set of %(size)s", "%(num)s sets of %(size)s", count, size=size)
    if group.kind is Kind.RUN:
        return ngettext("run of %(size)s", "%(num)s runs of %(size)s", count, size=size)
    words: str = {
        Kind.COLOR: _("%(size)s of one color", size=size),
        Kind.COLOR_RUN: _("color run of %(size)s", size=size),
        Kind.EVEN_ODD: _("%(size)s even or odd", size=size),
        Kind.COLOR_EVEN_ODD: _("%(size)s even or odd of one color", size=size),
    }[group.kind]
    return words if count == 1 else f"{count} × {words}"


def color_words(color: Color) -> str:
    words = {
        "red": _("red"),
        "blue": _("blue"),
        "purple": _("purple"),
        "yellow": _("yellow"),
        "green": _("green"),
    }
    return str(words[shade(color)])


@per_language(1024)
def card_words(card: Card) -> str:
    if card.color is None:
        return _("Wild") if card.is_wild else _("Skip")
    return _("%(color)s %(number)s", color=color_words(card.color), number=card.number)


def error_words(error: RuleError) -> str:
    details = {name: _detail_words(value) for name, value in error.details.items()}
    text = _(error.sentence) % details
    return text[0].upper() + text[1:] if error.sentence.startswith(_CARD_FIRST) else text


_CARD_FIRST = ("%(card)s", "%(first)s")


def _detail_words(value: object) -> object:
    match value:
        case Card():
            return card_words(value)
        case Phase():
            return phase_words(value)
        case Group():
            return group_words(value)
        case RuleError():
            return error_words(value)
        case _:
            return value


def entry_words(entry: Entry | None, count_points: bool = True) -> str:
    if entry is None:
        return _("no entry")
    if entry.sat_out:
        return _("sat out")
    if not count_points:
        return _("made the phase") if entry.made else _("didn't make it")
    if entry.went_out:
        return _("went out")
    if entry.made:
        return _("made the phase, %(points)s points", points=entry.points)
    return _("didn't make it, %(points)s points", points=entry.points)


def entry_mark(entry: Entry, count_points: bool = True) -> str:
    """The short form that fits a cell."""
    if entry.sat_out:
        return "–"
    if not count_points:
        return "✓" if entry.made else "✗"
    return _("out") if entry.went_out else f"{'✓' if entry.made else '✗'} {entry.points}"


def absence_words(standing: Standing) -> str:
    return _("Left the game") if standing.left else _("Joined after the end")


def ordinal(rank: int) -> str:
    if rank > 3:
        return _("%(rank)sth", rank=rank)
    return _("1st") if rank == 1 else _("2nd") if rank == 2 else _("3rd")


def listed(names: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
    return format_list([str(name) for name in names], style, locale=get_locale())


def map_names(players: Iterable[int], game: Game) -> list[str]:
    return [game.name(player) for player in players]


def number_spans(numbers: Sequence[int]) -> str:
    """Such as "1–4, 6, 7"."""
    parts: list[str] = []
    for _offset, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _place, number in pairs]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 3 else run
    return ", ".join(parts)


def needs_words(variant: Variant, steps: Iterable[int]) -> str:
    return _("Needs %(numbers)s", numbers=number_spans([variant.number(step) for step in steps]))


def ago(moment: float) -> str:
    """Relative, because the server does not know the phone's time zone."""
    seconds = int(moment - time.time())
    if seconds > -60:
        return _("just now")
    return format_timedelta(seconds, add_direction=True, locale=get_locale())
