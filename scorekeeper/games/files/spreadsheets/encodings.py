"""A text file's bytes as text. Excel's plain CSV does not say how it stores accents."""

import re
from typing import NamedTuple

from scorekeeper.rules.errors import RuleError

# The first that fits is right.
_UNICODE = ["ascii", "utf_8", "utf_32", "utf_16"]
# What Excel writes in our languages, on Windows and on a Mac. Nearly any bytes fit both.
_OLDER = ["cp1252", "mac_roman"]
# What one's accents turn into in the other. A few names are too little for a detector's statistics.
_GARBLED = re.compile(
    r"""
    [a-zà-ÿ][À-ÞŒŠŸŽ] | \wÕ[A-Z][a-z]  # JosŽ, OÕBrien
    | (?<![aeiou])[Ššž](?![aeiouy])  # Jšrg
    | [aeiou]œ | œ(?![iu])  # Raœl
    | (?<=\w)(?:[\u2013\u2014\u201c\u201d]|\u2019(?!(?:[dmst]|ll|re|ve)\b))[a-z]  # Ram—n
    | (?<![^\W\d])[…€][a-z] | \bç[b-df-hj-np-tv-z]  # …mer, çngel
    | \w[\u2018§•¿¾] | [ƒ†‡\u02c6‰\u02dcŸ\u00b8˙˚¯·]  # Strau§, Nicol‡s
    """,
    re.VERBOSE,
)
_ACCENTED = re.compile(r'(?<![^\s,;|"])[^\s,;|"]*?[^\x00-\x7f\s][^\s,;|"]*')


class Text(NamedTuple):
    """`guessed` has the words that another encoding would spell otherwise."""

    text: str
    guessed: tuple[str, ...] = ()


def text_in(content: bytes) -> Text:
    from charset_normalizer import from_bytes

    # Names and numbers are no language, so nothing is ruled out for looking odd.
    fitting = from_bytes(content, cp_isolation=_UNICODE + _OLDER, threshold=100)
    readings = {name: str(match) for match in fitting for name in match.could_be_from_charset}
    if unicode := next((name for name in _UNICODE if name in readings), None):
        return Text(readings[unicode].lstrip("\ufeff"))
    older = [readings[name] for name in _OLDER if name in readings]
    if not older:
        raise RuleError("This file is not Unicode text. Save it as UTF-8.")
    text = min(older, key=lambda reading: len(set(_GARBLED.findall(reading))))
    return Text(text, tuple(dict.fromkeys(_ACCENTED.findall(text))))
