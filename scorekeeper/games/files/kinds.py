"""Telling what kind of file some bytes are. A file's name says too little to go by."""

import io
import json
import re
import zipfile
from enum import Enum, auto

from scorekeeper.rules.errors import RuleError

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_GAMES = re.compile(r'"games"\s*:\s*\[')
_GAME_KEY = re.compile(r"""["'](format|players|hands)["']\s*:""")


class Kind(Enum):
    GAME = auto()
    BOOK = auto()
    BACKUP = auto()
    WORKBOOK = auto()
    SEPARATED = auto()

    @property
    def is_spreadsheet(self) -> bool:
        return self in (Kind.WORKBOOK, Kind.SEPARATED)


def unwanted() -> RuleError:
    return RuleError(
        "This kind of file cannot be opened. Choose a game file, a file from Download everything, "
        "or a spreadsheet of games saved as CSV or xlsx."
    )


def damaged() -> RuleError:
    return RuleError("This file is damaged or incomplete. Save it again.")


def kind_of(content: bytes) -> Kind:
    """A damaged file still has its kind, so that its own reader can say where the fault is."""
    if content.startswith(b"SQLite format 3\0"):
        return Kind.BACKUP
    if content.startswith(b"PK\3\4"):
        return _zipped(content)
    if content.startswith(_OLD_OFFICE):
        raise _other_spreadsheet()
    text = content.decode(json.detect_encoding(content), "replace").lstrip()
    if not text:
        raise RuleError("This file is empty.")
    if text.startswith("{"):
        if _GAMES.search(text):
            return Kind.BOOK
        if _GAME_KEY.search(text):
            return Kind.GAME
    start = text[:10_000]
    other = start.startswith(("{", "[", "<", "%PDF")) or _CONTROL.search(start)
    if other or not re.search("[,;\t|]", start):
        raise unwanted()
    return Kind.SEPARATED


def _zipped(content: bytes) -> Kind:
    try:
        names = zipfile.ZipFile(io.BytesIO(content)).namelist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise damaged() from None
    if "xl/workbook.xml" in names:
        return Kind.WORKBOOK
    if {"content.xml", "xl/workbook.bin", "Index/Document.iwa"}.intersection(names):
        raise _other_spreadsheet()
    raise unwanted()


def _other_spreadsheet() -> RuleError:
    return RuleError(
        "This kind of file cannot be opened. If it is a spreadsheet of games, save it as CSV, or "
        "as xlsx with no password. Game files and files from Download everything open too."
    )
