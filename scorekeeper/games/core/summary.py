"""What lists of games show, kept on the game's row so that a list needs no replay."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any

from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.standings import Status
from scorekeeper.rules.story.results import (
    Result,
    attempts_of,
    claims_to_fame,
    fully_ranked,
    is_full_game,
    result_of,
)

from .log import Log
from .seat_plan import SeatPlan

# Raise it with any change to what a summary holds, and upkeep works out the stored ones again.
# Until it has, pages still meet the old ones.
EDITION = 1


def summary_of(log: Log, seat_plan: SeatPlan | None) -> dict[str, Any]:
    standings = log.standings
    summary: dict[str, Any] = {
        "edition": EDITION,
        "digital": seat_plan is not None,
        "status": standings.status,
        "hands": standings.hands_counted,
        "names": [standing.name for standing in standings.players],
        "leaders": [standing.name for standing in standings.players if standing.rank == 1],
    }
    if name := log.sheet.variant.name:
        summary["rules"] = name
    heading, paper = log.sheet.heading, log.sheet.paper
    if heading.day:
        summary["day"] = heading.day.isoformat()
    if heading.title:
        summary["title"] = heading.title
    if heading.note:
        summary["note"] = heading.note
    if paper:
        summary["paper"] = True
        if paper.winner is None:
            summary["leaders"] = []
    if standings.status is Status.FINISHED and (standings.hands_counted or paper):
        summary |= _for_records(log, computers_in(log.sheet, seat_plan))
    return summary


def computers_in(sheet: Sheet, seat_plan: SeatPlan | None) -> set[int]:
    return seat_plan.computers if seat_plan else set(sheet.computers)


def _for_records(log: Log, computers: set[int]) -> dict[str, Any]:
    sheet, standings = log.sheet, log.standings
    people = [player for player in sheet.seats if player not in computers]
    results = (result_of(sheet, standings, player) for player in people)
    summary: dict[str, Any] = {
        "solo": bool(computers) and len(people) == 1,
        "results": [list(result) for result in results if result.hands or sheet.paper],
        # As text, since a list of games reads every summary and at most one player's attempts.
        "phases": ";".join(str(sheet.variant.phase(step)) for step in sheet.variant.steps),
        "attempts": {
            sheet.players[player].name: _as_text(attempts_of(sheet, standings, player))
            for player in people
        },
    }
    if not fully_ranked(sheet):
        summary["unranked"] = True
    if is_full_game(sheet, standings):
        summary["fame"] = {
            kind.value: [size, *(sheet.players[player].name for player in players)]
            for kind, (size, players) in claims_to_fame(sheet, standings, people).items()
        }
    return summary


def take_results(summary: dict[str, Any]) -> list[Result]:
    """Out of a finished game's summary, since holding both would double the garbage."""
    stored = summary.pop("results")
    if len(stored[0]) < len(Result._fields):
        return [Result(*result) for result in stored]
    # A third of the time that the constructor takes, for each player of a thousand games.
    return list(map(tuple.__new__, repeat(Result), stored))


def _as_text(attempts: list[list[int]]) -> str:
    return ";".join(f"{made}/{tries}" for tries, made in attempts)


def attempts_in(games: Iterable[tuple[dict[str, Any], str]]) -> Iterator[tuple[str, int, int]]:
    """Phases with their tries and how many made it, given summaries and a player's name in each.

    A phase comes more than once. The same scores recur, so each is read only once.
    """
    by_list = defaultdict(list)
    for summary, name in games:
        by_list[summary["phases"]].append(summary["attempts"][name].split(";"))
    for phases, scores in by_list.items():
        for phase, column in zip(phases.split(";"), zip(*scores, strict=True), strict=True):
            for score, times in Counter(column).items():
                made, tries = score.split("/")
                yield phase, times * int(tries), times * int(made)
