"""Reading a spreadsheet of either kind."""

from ..game_file import GameFile
from .cells import Row, worksheets_in
from .columns import headings_in
from .entries import entry_headings, game_in
from .results import Results, results_in


def read_spreadsheet(content: bytes) -> GameFile | Results:
    worksheets = worksheets_in(content, _has_headings)
    for worksheet in worksheets:
        if found := entry_headings(worksheet.rows):
            at, columns = found
            return game_in(worksheet.rows[at + 1 :], columns)
    return results_in(worksheets)


def _has_headings(rows: list[Row]) -> bool:
    return bool(entry_headings(rows) or headings_in(rows))
