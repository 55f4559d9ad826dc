"""A finished game from paper, of which only the end is known."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from ..variants import Variant
from . import Heading, PaperResult, Sheet, new_sheet


def paper_sheet(
    names: Sequence[str],
    totals: Sequence[int | None],
    winner: int | None,
    day: date | None,
    last_phases: Sequence[int | None] | None = None,
    variant: Variant | None = None,
) -> Sheet:
    """`winner` is an index into `names`. A last phase is its place in the game's list, from 1."""
    steps = (None if phase is None else phase - 1 for phase in last_phases or [None] * len(names))
    sheet = replace(
        new_sheet(names, variant),
        heading=Heading(day=day),
        paper=PaperResult(tuple(totals), tuple(steps), winner),
    )
    sheet.check()
    return sheet


def corrected(sheet: Sheet, typed: Sheet) -> Sheet:
    """The people, result and date of `typed`, under the name and the note that `sheet` has."""
    return replace(typed, heading=replace(sheet.heading, day=typed.heading.day))
