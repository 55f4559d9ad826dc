"""A spreadsheet's bytes as rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice
from typing import Any, NamedTuple

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import tidy

from ..kinds import Kind, damaged, kind_of, unwanted
from . import MAX_SPREADSHEET_BYTES
from .encodings import text_in

MAX_UNZIPPED_BYTES = 5_000_000
# The app's own CSV of the longest game has 24,000.
MAX_ROWS = 25_000
MAX_COLUMNS = 100
# Empty ones too, which a workbook can claim by the million in a few bytes.
MAX_CELLS = 2_000_000
# How far down the headings are looked for.
TOP_ROWS = 50
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


class Row(NamedTuple):
    """`number` is the one that the spreadsheet shows."""

    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return "" if column is None or column >= len(self.cells) else tidy(self.cells[column])


@dataclass(frozen=True, slots=True)
class Worksheet:
    """Without its blank rows. `epoch` is the day that its date serials count from."""

    rows: list[Row]
    name: str = ""
    epoch: date = date(1899, 12, 30)
    # Words whose accents the file left open.
    guessed: tuple[str, ...] = ()


class RowError(RuleError):
    """A fault in a spreadsheet, with its row."""

    def __init__(self, row: int, cause: RuleError, worksheet: str = "") -> None:
        super().__init__("%(place)s: %(cause)s", place=place_of(row, worksheet), cause=cause)
        self.row, self.worksheet = row, worksheet


def place_of(row: int, worksheet: str) -> RuleError:
    """As an error's details are, so that it is translated with the error."""
    if worksheet:
        return RuleError("%(worksheet)s, row %(row)s", worksheet=worksheet, row=row)
    return RuleError("Row %(row)s", row=row)


def worksheets_in(content: bytes, has_headings: Callable[[list[Row]], bool]) -> list[Worksheet]:
    """Text is split at whichever separator brings out its headings."""
    kind = kind_of(content)
    if not kind.is_spreadsheet:
        raise unwanted()
    if len(content) > MAX_SPREADSHEET_BYTES:
        raise RuleError("A spreadsheet is at most 2 MB, and this one is larger.")
    if kind is Kind.WORKBOOK:
        return _workbook(content)
    (text, guessed), separators = text_in(content), "\t;,|"
    if named := _SEPARATOR_LINE.match(text):
        # Excel neither shows that line nor counts it.
        text, separators = re.sub(r"^\r?\n?", "", text[named.end() :]), named[1]
    for separator in separators:
        if has_headings(list(islice(_filled(_split(text, separator)), TOP_ROWS))):
            rows = _within_limits(_filled(_split(text, separator)), MAX_ROWS)
            return [Worksheet(rows, guessed=guessed)]
    return []


def _split(text: str, separator: str) -> Iterator[list[str]]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        yield from rows
    except csv.Error:
        cause = RuleError("A cell is too long. A quotation mark may not have been closed.")
        raise RowError(rows.line_num, cause) from None


def _filled(rows: Iterable[list[str]]) -> Iterator[Row]:
    for number, cells in enumerate(rows, 1):
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            yield Row(number, cells)


def _within_limits(rows: Iterable[Row], room: int) -> list[Row]:
    kept: list[Row] = []
    for row in rows:
        if len(kept) == room or len(row.cells) > MAX_COLUMNS:
            raise _too_many()
        kept.append(row)
    return kept


def _too_many() -> RuleError:
    return RuleError("A spreadsheet has at most 25,000 rows and 100 columns.")


def _workbook(content: bytes) -> list[Worksheet]:
    from openpyxl import load_workbook

    parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
    if sum(part.file_size for part in parts) > MAX_UNZIPPED_BYTES:
        raise RuleError("This workbook holds more than 5 MB once unzipped. Save it as CSV.")
    # It warns of each feature that it would not write back.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        values, formulas = (
            load_workbook(io.BytesIO(content), read_only=True, data_only=only, keep_links=False)
            for only in (True, False)
        )
        return list(_worksheets(values, formulas))
    except RuleError:
        raise
    except Exception:
        # A damaged part fails in whichever way its parser does.
        raise damaged() from None


def _worksheets(values: Any, formulas: Any) -> Iterator[Worksheet]:
    rows_left, cells_left = MAX_ROWS, MAX_CELLS

    def rows_of(*twins: Any) -> Iterator[list[str]]:
        nonlocal cells_left
        for twin in twins:
            # Some programs state the wrong size.
            twin.reset_dimensions()
        for cells, written in zip(*(twin.iter_rows() for twin in twins), strict=True):
            if (cells_left := cells_left - 1 - len(cells)) < 0:
                raise _too_many()
            yield list(map(_shown, cells, written))

    shown = [each for each in values.worksheets if each.sheet_state == "visible"]
    for each in shown:
        rows = _within_limits(_filled(rows_of(each, formulas[each.title])), rows_left)
        rows_left -= len(rows)
        yield Worksheet(rows, tidy(each.title) if len(shown) > 1 else "", values.epoch.date())


def _shown(cell: Any, written: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that was never worked out must not pass for someone who did not play.
        return str(written.value) if written.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, datetime):
        return value.date().isoformat()
    # With more decimals than could be taken for thousands.
    return f"{value:.6f}".removesuffix(".000000") if isinstance(value, float) else str(value)
