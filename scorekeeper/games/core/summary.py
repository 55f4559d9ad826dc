"""What lists of games show, kept on the game's row so that a list needs no replay."""

from collections.abc import Iterator
from typing import Any

from scorekeeper.rules.standings import Status
from scorekeeper.rules.story.results import attempts_of, result_of

from .log import Log
from .seat_plan import SeatPlan


def summary_of(log: Log, seat_plan: SeatPlan | None) -> dict[str, Any]:
    standings = log.standings
    summary: dict[str, Any] = {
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
    if paper:
        summary["paper"] = True
        if paper.winner is None:
            summary["leaders"] = []
    if standings.status is Status.FINISHED and (standings.hands_counted or paper):
        summary |= _for_records(log, seat_plan.computers if seat_plan else set())
    return summary


def _for_records(log: Log, computers: set[int]) -> dict[str, Any]:
    sheet, standings = log.sheet, log.standings
    people = [player for player in sheet.seats if player not in computers]
    results = (result_of(sheet, standings, player) for player in people)
    return {
        "solo": bool(computers) and len(people) == 1,
        "results": [list(result) for result in results if result.hands or sheet.paper],
        # As text, since a list of games reads every summary and at most one player's attempts.
        "phases": ";".join(str(sheet.variant.phase(step)) for step in sheet.variant.steps),
        "attempts": {
            sheet.players[player].name: _as_text(attempts_of(sheet, standings, player))
            for player in people
        },
    }


def _as_text(attempts: list[list[int]]) -> str:
    return ";".join(f"{made}/{tries}" for tries, made in attempts)


def attempts_in(summary: dict[str, Any], name: str) -> Iterator[tuple[str, int, int]]:
    """Each phase of a finished game, with how often this player tried it and made it."""
    scores = summary["attempts"][name].split(";")
    for phase, score in zip(summary["phases"].split(";"), scores, strict=True):
        made, tries = score.split("/")
        yield phase, int(tries), int(made)
