"""The game file: a score sheet as JSON that a person can read and edit, and reading it."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from enum import EnumType
from typing import Annotated, Any, Literal, TypeVar, get_origin

from pydantic import (
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    create_model,
)
from pydantic_core import ErrorDetails

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import tidy
from scorekeeper.rules.sheet import MAX_HANDS, MAX_PLAYERS
from scorekeeper.rules.variants import HOUSE_RULES, Advance

from ..core.colors import COLORS
from . import MAX_FILE_BYTES

FORMAT = 1
MAX_FILE_MOVES = 300_000
MAX_MARKS = 500
MAX_DEALS = 2 * MAX_HANDS
MAX_BREAKS = MAX_HANDS + 2
# Reading JSON stops every other thread for as long as it has values, and each follows "," or "[".
MAX_FILE_VALUES = 600_000

# Someone can join for the hand after the open one, which follows the last on the sheet.
HandNumber = Annotated[int, Field(ge=1, le=MAX_HANDS + 2)]
FileColor = Annotated[int, Field(ge=1, le=COLORS)]
Lenient = Field(strict=False)
Texts = Annotated[list[str], Field(fail_fast=True)]
FileBreak = Annotated[tuple[HandNumber, HandNumber | None], Lenient]


class FileError(RuleError):
    """A fault in a game file, with the place in the file."""

    def __init__(self, place: str, cause: RuleError) -> None:
        super().__init__("%(place)s: %(cause)s", place=place, cause=cause)


class Part(BaseModel):
    # An unknown key is more likely a misspelt one than a harmless one.
    model_config = ConfigDict(strict=True, extra="forbid")


Model = TypeVar("Model", bound=Part)


class FileEntry(Part):
    points: int | None = None
    made: bool | None = None
    phase: int | None = None
    sat_out: bool = False


class FilePlayer(Part):
    joined: HandNumber = 1
    start_phase: int = 1
    start_points: int = 0
    left: HandNumber | None = None
    breaks: Annotated[list[FileBreak], Field(max_length=MAX_BREAKS, fail_fast=True)] = []


class FileAdjustment(Part):
    points: int = 0
    phase: int | None = None


def _keyword(value: object) -> object:
    return "_".join(value.lower().split()) if isinstance(value, str) else value


def _as_written(kind: Any) -> Any:
    """JSON has no tuples, and people write a keyword in any case."""
    if isinstance(kind, EnumType):
        return Annotated[kind, Lenient, BeforeValidator(_keyword)]
    return (
        Annotated[kind, Field(strict=False, fail_fast=True)] if get_origin(kind) is tuple else kind
    )


_RULES: dict[str, Any] = {
    name: (_as_written(rule.type), rule.default) for name, rule in HOUSE_RULES.items()
}
HouseRules: Any = create_model("HouseRules", __base__=Part, **_RULES)


class FileDeal(Part):
    deck: str
    moves: Texts


class FileDigital(Part):
    """`computers` gives the level that holds a seat, or null where one used to."""

    computers: dict[str, str | None] = {}
    hints: bool = True
    turn_seconds: Annotated[int, Field(ge=0, le=3600)] = 0
    pace: Annotated[float, Field(ge=0.1, le=10)] = 0.7
    deals: Annotated[list[FileDeal], Field(max_length=MAX_DEALS, fail_fast=True)] = []


class FileHistory(Part):
    """The versions that led to this one, and the fingerprint of the sheet that they are true of."""

    marks: Annotated[
        str, Field(max_length=11 * MAX_MARKS, pattern=r"^[0-9a-f]{10}( [0-9a-f]{10})*$")
    ]
    seal: Annotated[str, Field(pattern=r"^[0-9a-f]{10}$")]
    beside: bool = False


def _for_one_table(value: object) -> object:
    """Pydantic would check every item before it counted them, with every other thread stopped."""
    if isinstance(value, dict) and len(value) > MAX_PLAYERS:
        raise ValueError
    return value


FileHand = Annotated[dict[str, FileEntry], BeforeValidator(_for_one_table)]
FileAdjustments = Annotated[dict[str, FileAdjustment], BeforeValidator(_for_one_table)]


FileFigures = Annotated[dict[str, int | None], BeforeValidator(_for_one_table)]


class FilePaper(Part):
    totals: FileFigures = {}
    last_phases: FileFigures = {}
    winner: str | None = None


def _written_day(value: object) -> object:
    """Pydantic would take a number for a count of seconds."""
    written = str(value).strip()
    return written if "-" in written[1:] else ""


class GameFile(Part):
    format: Literal[1]
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")] | None = None
    started: Annotated[AwareDatetime, Lenient] | None = None
    day: Annotated[date, Lenient, BeforeValidator(_written_day)] | None = None
    title: str = ""
    note: str = ""
    players: Texts
    phases: list[Any] = list(range(1, 11))
    advance: Annotated[Advance, Lenient, BeforeValidator(_keyword)] = Advance.WHEN_MADE
    house_rules: HouseRules = HouseRules()
    rules_name: str = ""
    roster: Annotated[dict[str, FilePlayer], BeforeValidator(_for_one_table)] = {}
    dealers: dict[Annotated[HandNumber, Lenient], str] = {}
    hands: Annotated[list[FileHand], Field(max_length=MAX_HANDS, fail_fast=True)] = []
    adjustments: dict[Annotated[HandNumber, Lenient], FileAdjustments] = {}
    tie_break_winner: str | None = None
    ended_early: bool = False
    paper: FilePaper | None = None
    colors: Annotated[dict[str, FileColor], BeforeValidator(_for_one_table)] = {}
    computers: Texts = []
    digital: FileDigital | None = None
    history: FileHistory | None = None

    def to_bytes(self) -> bytes:
        return self.model_dump_json(exclude_defaults=True, indent=1).encode() + b"\n"


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise FileError(place, error) from None


def read(content: bytes) -> GameFile:
    if len(content) > MAX_FILE_BYTES:
        raise RuleError("A game file is at most 16 MB, and this one is larger.")
    if content.count(b",") + content.count(b"[") > MAX_FILE_VALUES:
        raise RuleError("This is not a game file.")
    return checked(GameFile, parsed(content))


def parsed(content: bytes) -> Any:
    try:
        data = json.loads(
            content, object_pairs_hook=_without_repeats, parse_float=_number, parse_int=_number
        )
    except RuleError:
        raise
    except json.JSONDecodeError as error:
        raise RuleError(
            "This is not valid JSON at line %(line)s, column %(column)s.",
            line=error.lineno,
            column=error.colno,
        ) from None
    except UnicodeDecodeError:
        raise RuleError("This file is not Unicode text. Save it as UTF-8.") from None
    except (ValueError, RecursionError):
        raise RuleError("This is not a game file.") from None
    return data


def checked(model: type[Model], data: Any) -> Model:
    if not isinstance(data, dict):
        raise RuleError("This is not a game file.")
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise RuleError("This file is from a newer release. Update the app to open it.")
    try:
        return model.model_validate(data)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        raise FileError(_place(fault["loc"]), _cause(fault)) from None


def _number(text: str) -> float:
    """Some programs write 85 as 85.0. And `int` is slow over thousands of digits."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > MAX_HANDS + 2:
        raise RuleError("This is not a game file.")
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise RuleError("“%(key)s” is given twice in one place.", key=tidy(key)[:40])
        found[key] = value
    return found


def _place(path: tuple[int | str, ...]) -> str:
    """People count hands from 1."""
    place = ", ".join(f"#{p + 1}" if isinstance(p, int) else tidy(p)[:40] for p in path)
    return place.replace("hands, #", "hand ").replace(", #", " #")


def _cause(fault: ErrorDetails) -> RuleError:
    if fault["type"] == "enum":
        choices = re.findall("'([a-z_]+)'", fault["ctx"]["expected"])
        return RuleError("This must be one of: %(choices)s.", choices=", ".join(choices))
    if fault["type"].startswith("date_"):
        return RuleError("This must be a date such as 2024-12-31.")
    return {
        "missing": RuleError("This is missing."),
        "extra_forbidden": RuleError("A game file has no such key."),
        "literal_error": RuleError("This must be 1."),
        "int_type": RuleError("This must be a whole number, without quotes."),
        "bool_type": RuleError("This must be true or false."),
        "string_type": RuleError("This must be text in quotes."),
        "list_type": RuleError("This must be a list."),
        "tuple_type": RuleError("This must be a list."),
        "too_long": RuleError("This list is too long."),
        "value_error": RuleError("A game needs 2 to 12 players."),
    }.get(fault["type"], RuleError("This value is not allowed here."))
