"""What an answer is made of: statements, each with where it comes from."""

from enum import Enum, auto
from typing import NamedTuple

from flask_babel import gettext as _


class Source(Enum):
    TABLE = auto()  # What this table agreed, in place of whatever is printed.
    SHEETS = auto()
    SHEET_2005 = auto()
    OURS = auto()
    GERMAN = auto()
    MASTER = auto()
    MASTERS = auto()
    FANS = auto()

    def says(self, text: str, when: object = True) -> tuple["Statement", ...]:
        return (Statement(self, text),) if when else ()

    @property
    def mark(self) -> str:
        """What goes before a statement that is printed nowhere."""
        if self is Source.TABLE:
            return str(_("This game"))
        return str(_("Our ruling")) if self is Source.OURS else ""

    @property
    def words(self) -> str:
        return str(
            {
                Source.TABLE: _("the rules chosen for this game"),
                Source.SHEETS: _("the Fundex rule sheets of 2002 and 2005"),
                Source.SHEET_2005: _("the Fundex rule sheet of 2005"),
                Source.OURS: _("this app's own ruling"),
                Source.GERMAN: "phase10-spiele.de, dentricky.com",
                Source.MASTER: "helpster.de, menschen-in-hanau.eu",
                Source.MASTERS: _("the Fundex Masters sheet, of which we saw only part"),
                Source.FANS: "pagat.com",
            }[self]
        )


table, printed, ours = Source.TABLE.says, Source.SHEETS.says, Source.OURS.says


class Statement(NamedTuple):
    source: Source
    text: str


class Answer(NamedTuple):
    question: str
    statements: tuple[Statement, ...]
    also: str = ""  # Other words by which people look for it.
    overrules: bool = False  # It may go against any other answer, so it is shown before them.

    @property
    def sources(self) -> list[Source]:
        return list(dict.fromkeys(statement.source for statement in self.statements))


class Topic(NamedTuple):
    title: str
    answers: tuple[Answer, ...]
