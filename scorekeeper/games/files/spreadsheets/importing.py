"""Adding a spreadsheet's rows to a book, and correcting the games of those that were edited."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, time

from scorekeeper.rules.names import name_key
from scorekeeper.rules.sheet import Heading, Sheet

from ...core.events import Edit
from ...core.writing import writing
from .. import bulk
from .imports import origin_in
from .matching import Change


def take(
    device: str,
    import_id: str,
    changes: Sequence[Change],
    winners: Mapping[str, int | None],
    corrections: Container[str],
) -> None:
    """Both go by `uid`: `winners` for the rows that name none, and the `corrections` agreed to."""
    new = []
    for game, earlier, _likely, only_the_winner in changes:
        sheet, paper = game.result.sheet, game.paper
        if not game.result.says_who_won:
            paper = replace(paper, winner=winners[game.uid])
        sheet = replace(sheet, heading=replace(sheet.heading, day=game.day), paper=paper)
        if earlier and game.uid in corrections:
            with writing(earlier.address) as writer:
                writer.write_sheet(Edit.PAPER, _corrected(writer.game.sheet, sheet))
        elif not only_the_winner:
            # Games of one day keep the order of their rows.
            started = datetime.combine(game.day, time(12), UTC).timestamp() + game.result.row / 100
            origin = origin_in(import_id, device, game.uid)
            new.append(bulk.NewGame(sheet, origin, game.uid, started))
    bulk.add_games(device, new)


def _corrected(sheet: Sheet, row: Sheet) -> Sheet:
    """What a row cannot or does not say stays."""
    assert sheet.paper
    assert row.paper
    names = (name_key(player.name) for player in sheet.players)
    had = dict(zip(names, sheet.paper.last_steps, strict=True))
    steps = tuple(had.get(name_key(player.name)) for player in row.players)
    old, new = sheet.heading, row.heading
    return replace(
        row,
        variant=sheet.variant,
        heading=Heading(new.title or old.title, new.note or old.note, new.day),
        paper=replace(row.paper, last_steps=steps),
    )
