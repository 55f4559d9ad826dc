"""Players' names: tidied once, and compared the way that people compare them."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from .errors import RuleError

MAX_NAME_LENGTH = 40
# No more is read of a name, a number, a code or a phase. Normalizing a long row of accents takes
# the square of its length, and stops every other thread meanwhile.
MAX_TYPED = 1000

# Controls, direction overrides and zero-width spaces. Joiners stay: Persian and emoji need them.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
# What is drawn as nothing or as a blank: Unicode's default ignorables, and the empty Braille cell.
_UNSEEN = re.compile(
    r"[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\u2800\u3164"
    r"\ufe00-\ufe0f\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    r"\U000e0000-\U000e0fff]"
)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text[:MAX_TYPED])).split())


def name_key(name: str) -> str:
    """Equal for two spellings of one name, such as "ana" and "Ana "."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(name)).casefold())


def look_of(name: str) -> str:
    """Like `name_key`, and also equal for names that differ only in what cannot be seen."""
    return name_key(_UNSEEN.sub("", name))


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def plain(text: str) -> str:
    """Like `look_of`, and also without accents, so that "jose" finds José."""
    return " ".join(text.lower().split()) if text.isascii() else without_accents(look_of(text))


def check_new_name(name: str, others: Iterable[str]) -> None:
    """Stricter than a stored sheet is held to, which may have such names and must still open."""
    alike = [other for other in others if look_of(other) == look_of(name)]
    check_names([*alike[:1], name], look_of)


def check_names(names: Iterable[str], key_of: Callable[[str], str] = name_key) -> None:
    seen = set()
    for name in names:
        key = key_of(name)
        if not key:
            raise RuleError("A player needs a name.")
        if len(name) > MAX_NAME_LENGTH:
            raise RuleError("A name has at most %(most)s characters.", most=MAX_NAME_LENGTH)
        if key in seen:
            raise RuleError(
                "Two players are called %(name)s. Add an initial to one of them.", name=name
            )
        seen.add(key)
