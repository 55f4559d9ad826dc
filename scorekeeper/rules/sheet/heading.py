"""What stands at the top of a score sheet: the game's name, a note and its date."""

from dataclasses import dataclass
from datetime import date

from ..errors import RuleError

MAX_TITLE_LENGTH = 60
MAX_NOTE_LENGTH = 500
FIRST_DAY, LAST_DAY = date(1970, 1, 1), date(2199, 12, 31)


@dataclass(frozen=True, slots=True)
class Heading:
    """`day` is the one on the calendar where the game was played, so it has no time zone."""

    title: str = ""
    note: str = ""
    day: date | None = None

    def check(self) -> None:
        if len(self.title) > MAX_TITLE_LENGTH:
            raise RuleError("A name has at most %(most)s characters.", most=MAX_TITLE_LENGTH)
        if len(self.note) > MAX_NOTE_LENGTH:
            raise RuleError("A note has at most %(most)s characters.", most=MAX_NOTE_LENGTH)
        if self.day and not FIRST_DAY <= self.day <= LAST_DAY:
            raise RuleError("A date is in the years 1970 to 2199.")
