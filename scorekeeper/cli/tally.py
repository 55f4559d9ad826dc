"""`scorekeeper tally`."""

import json
from pathlib import Path
from typing import Any

import click

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import tidy
from scorekeeper.rules.phases import ELEVEN_TO_TWENTY
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.standings import standings

_NO_WINNER = (
    "Nothing says who won, and the lowest total need not win. Name the winner in a column headed "
    "Winner, or open the file in the app, which asks."
)
_NOT_FOR_TALLY = "This is a backup of the database. Tally reads game files and spreadsheets."


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="One line of JSON for each game.")
def tally(files: tuple[Path, ...], as_json: bool) -> None:
    """Print the standings of game files and spreadsheets."""
    from scorekeeper.games.files import MAX_FILE_BYTES
    from scorekeeper.games.files.kinds import Kind, kind_of

    failed = False
    for path in files:
        name = click.format_filename(path)
        try:
            with path.open("rb") as stream:
                content = stream.read(MAX_FILE_BYTES + 1)
                # Only a book may be larger.
                if len(content) > MAX_FILE_BYTES and kind_of(content) is Kind.BOOK:
                    content += stream.read()
            games = _games_in(content, name)
        except* (OSError, RuleError) as errors:
            for error in errors.exceptions:
                _complain(name, error.strerror if isinstance(error, OSError) else error)
            failed = True
        else:
            for place, sheet in games:
                click.echo(json.dumps(report(sheet)) if as_json else _table(place, sheet))
    if failed:
        raise SystemExit(1)


def _complain(name: str, cause: object) -> None:
    # The cause quotes the file, which must not be able to steer the terminal.
    click.echo(f"{name}: {tidy(str(cause))}", err=True)


def _games_in(content: bytes, name: str) -> list[tuple[str, Sheet]]:
    """Each with its place."""
    from scorekeeper.games.files import book_file, file_sheet, game_file
    from scorekeeper.games.files.kinds import Kind, kind_of

    kind = kind_of(content)
    if kind is Kind.GAME:
        return [(name, file_sheet.sheet_of(game_file.read(content)))]
    if kind is Kind.BOOK:
        sheets = enumerate(book_file.games_in_book_file(content), 1)
        return [(f"{name}: game {number}", sheet) for number, sheet in sheets]
    if not kind.is_spreadsheet:
        raise RuleError(_NOT_FOR_TALLY)

    from scorekeeper.games.files.spreadsheets.reading import read_spreadsheet

    found = read_spreadsheet(content)
    if isinstance(found, game_file.GameFile):
        return [(name, file_sheet.sheet_of(found))]
    unknown = RuleError(_NO_WINNER)
    unsaid = [game.fault(unknown) for game in found.games if not game.says_who_won]
    if faults := [*found.faults, *(unsaid[:1] if len(unsaid) == len(found.games) else unsaid)]:
        raise ExceptionGroup(name, faults)
    for part in found.left_out:
        _complain(name, f"{part} holds no results, and is left out.")
    return [(f"{name}: {game.place}", game.sheet) for game in found.games]


def report(sheet: Sheet) -> dict[str, Any]:
    now = standings(sheet)
    names = {player: sheet.players[player].name for player in sheet.seats} | {None: None}
    paper = sheet.paper
    return {
        "status": now.status.value,
        "winner": names[now.winner],
        "tied": [names[player] for player in now.tied],
        "hands_counted": now.hands_counted,
        "dealer": names[now.dealer],
        "players": [
            {
                "name": standing.name,
                "rank": standing.rank,
                "points": paper.totals[standing.player] if paper else standing.points,
                "completed": None
                if paper and paper.last_steps[standing.player] is None
                else standing.completed,
                "phase": None if standing.step is None else _phase(sheet, standing.step),
            }
            for standing in now.players
        ],
    }


def _table(place: str, sheet: Sheet) -> str:
    result, scored = report(sheet), sheet.variant.count_points
    # A file spells these phases out, so the JSON has only their places.
    for player, standing in zip(result["players"], standings(sheet).players, strict=True):
        if standing.step is not None and sheet.variant.phases == ELEVEN_TO_TWENTY:
            player["phase"] = sheet.variant.number(standing.step)
    tied = " and ".join(result["tied"])
    outcome = {
        "playing": f"{result['dealer']} deals next.",
        "tie_break": f"{tied} are tied and replay the last phase. {result['dealer']} deals.",
        "finished": f"{tied} share first place." if tied else f"{result['winner']} wins.",
    }[result["status"]]
    hands = result["hands_counted"]
    counted = "from paper" if sheet.paper else f"{hands} hand{'s' * (hands != 1)} counted"
    if sheet.paper and result["winner"] is None:
        outcome = "No winner is recorded."
    lines = [
        f"{place}: {counted}. {outcome}",
        f"Rank  Phase  Completed  {'Points  ' * scored}Player",
    ]
    # Names go last, where a wide script cannot push a column out of line.
    lines += [
        f"{p['rank']:4}  {p['phase'] or '-':>5}  {_known(p['completed']):>9}  "
        + f"{_known(p['points']):>6}  " * scored
        + p["name"]
        for p in sorted(result["players"], key=lambda player: player["rank"])
    ]
    return "\n".join(lines) + "\n"


def _known(figure: int | None) -> str:
    return "-" if figure is None else str(figure)


def _phase(sheet: Sheet, step: int) -> int:
    """As the file's own `phases` has it: a classic phase's number, or a custom one's place."""
    listed = sheet.variant.phases[step]
    return listed if isinstance(listed, int) else step + 1
