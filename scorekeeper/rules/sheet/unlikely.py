"""Entries worth a second look. Real tables misdeal and share decks, so any can be kept."""

from collections.abc import Iterable
from enum import StrEnum

from ..standings import Standings
from . import Sheet
from .scores import possible_points


class Doubt(StrEnum):
    MADE = "made"
    MISSED = "missed"
    TWO_OUT = "two_out"


def step_played(standings: Standings, hand: int, player: int) -> int | None:
    """The phase that a player was, or now is, on. None where the sheet cannot say."""
    if hand <= standings.hands_counted:
        line = standings.lines[hand - 1].get(player)
        return line.step if line else None
    return standings.of(player).step if hand == standings.hands_counted + 1 else None


def doubts(
    sheet: Sheet, standings: Standings, hand: int, players: Iterable[int]
) -> dict[int, Doubt]:
    """What is odd about these players' entries, once they are on the sheet."""
    if not sheet.variant.count_points:
        return {}
    found = {}
    for player in players:
        entry = sheet.entry(hand, player)
        if entry is None or entry.sat_out:
            continue
        if entry.went_out:
            if sum(other.went_out for other in sheet.hands[hand - 1].values()) > 1:
                found[player] = Doubt.TWO_OUT
        elif not entry.made:
            if entry.points not in possible_points(0, sheet.variant):
                found[player] = Doubt.MISSED
        elif (step := step_played(standings, hand, player)) is not None:
            laid = sheet.variant.phase(step).size
            if entry.points not in possible_points(laid, sheet.variant):
                found[player] = Doubt.MADE
    return found
