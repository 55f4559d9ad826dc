"""Players' names: tidied once, and compared the way that people compare them."""

import re
import unicodedata
from collections.abc import Iterable

from .errors import RuleError

MAX_NAME_LENGTH = 40

# Controls, direction overrides and zero-width spaces. Joiners stay: Persian and emoji need them.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def name_key(name: str) -> str:
    """Equal for two spellings of one name, such as "ana" and "Ana "."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(name)).casefold())


def check_names(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        key = name_key(name)
        if not key:
            raise RuleError("A player needs a name.")
        if len(name) > MAX_NAME_LENGTH:
            raise RuleError("A name has at most %(most)s characters.", most=MAX_NAME_LENGTH)
        if key in seen:
            raise RuleError(
                "Two players are called %(name)s. Add an initial to one of them.", name=name
            )
        seen.add(key)
