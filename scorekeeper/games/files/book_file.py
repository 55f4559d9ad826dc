"""The book file: all that a book has, as JSON with a line for each game, and reading it."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import tidy
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.variants import Variant

from .file_sheet import sheet_of
from .game_file import MAX_FILE_VALUES, FileError, GameFile, Part, at, checked, parsed

# A book of digital games is mostly moves, and text is far quicker to read than lists.
MAX_BOOK_VALUES = 5 * MAX_FILE_VALUES
MAX_RULES = 1000
MAX_NAMES = 10_000
RULES_KEYS = {"rules_name", "phases", "advance", "house_rules"}


class FileName(Part):
    name: Annotated[str, Field(max_length=1000)]
    counts_as: str


class BookFile(Part):
    """Each game and each set of rules is checked apart, so that one fault costs only that one."""

    format: Literal[1]
    name: str = ""
    saved_rules: Annotated[list[dict[str, Any]], Field(max_length=MAX_RULES, fail_fast=True)] = (
        Field([])
    )
    names: Annotated[list[FileName], Field(max_length=MAX_NAMES, fail_fast=True)] = Field([])
    games: list[Any]


def read_book(content: bytes) -> BookFile:
    return checked(BookFile, parsed(content))


def check_size(content: bytes) -> None:
    """For a server, whose other threads stop while JSON is read. The Open page sends less."""
    if content.count(b"[") > MAX_FILE_VALUES or content.count(b",") > MAX_BOOK_VALUES:
        raise RuleError("This is not a game file.")


def game_fault(number: int, game: Any, cause: RuleError) -> FileError:
    players = isinstance(game, dict) and game.get("players")
    names = ", ".join(map(str, players[:12])) if isinstance(players, list) else ""
    return FileError(f"games #{number}" + f" ({tidy(names[:60])})" * bool(names), cause)


def variant_in(rules: dict[str, Any]) -> Variant:
    """A set of rules is written with a game file's keys, and checked as those are."""
    for key in rules.keys() - RULES_KEYS:
        raise FileError(tidy(key)[:40], RuleError("A game file has no such key."))
    return sheet_of(checked(GameFile, {"format": 1, "players": ["A", "B"], **rules})).variant


def games_in_book_file(content: bytes) -> Iterator[Sheet]:
    for number, game in enumerate(read_book(content).games, 1):
        with at(f"games #{number}"):
            sheet = sheet_of(checked(GameFile, game))
        yield sheet
