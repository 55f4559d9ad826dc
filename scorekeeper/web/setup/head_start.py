"""A later phase or some points for a player to start on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import wtforms

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import tidy
from scorekeeper.rules.sheet import MAX_START_POINTS, Player, Sheet
from scorekeeper.rules.sheet.scores import parse_signed_points
from scorekeeper.rules.variants import Variant


class HeadStarts(wtforms.Field):
    """A row for each place. A FieldList would close up the gaps, and help the wrong player."""

    def __init__(self, places: int, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self.places = places

    def process(self, formdata: Any, *_given: Any, **_options: Any) -> None:
        sent = formdata or {}
        self.data = [
            {key: tidy(sent.get(f"{self.name}-{place}-{key}", "")) for key in ("phase", "points")}
            for place in range(self.places)
        ]


def with_head_starts(sheet: Sheet, typed: Sequence[dict[str, str]], taken: Sequence[int]) -> Sheet:
    """`typed` has a row for each place in the form, and `taken` is each player's place."""
    for place, start in enumerate(typed):
        if any(start.values()) and place not in taken:
            raise RuleError(
                "Nobody sits in seat %(number)s to get its head start.", number=place + 1
            )
    players = (
        _started(player, sheet.variant, **typed[place])
        for player, place in zip(sheet.players, taken, strict=True)
    )
    sheet = replace(sheet, players=tuple(players))
    sheet.check()
    return sheet


def _started(player: Player, variant: Variant, phase: str, points: str) -> Player:
    """The form hides a field that has no meaning in this game, so that one is not read."""
    if phase and not variant.advance.together:
        steps = {variant.number(step): step for step in variant.steps}
        step = steps.get(int(phase)) if phase.isdecimal() else None
        if step is None:
            raise RuleError(
                "%(name)s starts on a phase that is not in this game.", name=player.name
            )
        player = replace(player, start_step=step)
    if points and variant.count_points:
        player = replace(player, start_points=parse_signed_points(points, MAX_START_POINTS))
    return player
