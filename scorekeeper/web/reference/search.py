"""Finds the answers to a question, or to as much of one as has been typed."""

import re
import unicodedata
from functools import lru_cache
from math import log
from typing import NamedTuple

from flask_babel import gettext as _

from .sources import Answer, Source, Topic

MAX_QUESTION = 100
MAX_FOUND = 5
_CLOSE_TO_THE_BEST = 0.6
_STEM = 4  # Words that share this many letters, and differ only in an ending, are one word.
_IN_A_COMPOUND = 5  # A word this long is also found inside another, as German needs.


class Found(NamedTuple):
    topic: str
    answer: Answer


def search(topics: list[Topic], question: str) -> list[Found]:
    """The best first. A rare word counts for most, and twice as much in an answer's heading."""
    every = [Found(topic.title, answer) for topic in topics for answer in topic.answers]
    texts = [_texts(found) for found in every]
    scores = [0.0] * len(every)
    for meanings in _asked(question[:MAX_QUESTION]):
        hits = [_hit(meanings, *text) for text in texts]
        rarity = log(1 + len(every) / (sum(map(bool, hits)) or 1))
        scores = [score + hit * rarity for score, hit in zip(scores, hits, strict=True)]
    least = max(scores) * _CLOSE_TO_THE_BEST
    ranked = sorted(
        (pair for pair in zip(scores, every, strict=True) if pair[0] > least),
        key=lambda pair: (not pair[1].answer.overrules, -pair[0]),
    )
    return [found for _score, found in ranked[:MAX_FOUND]]


def _texts(found: Found) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words of a heading, with which the table's own rules rank, and the rest."""
    answer = found.answer
    agreed = (text for source, text in answer.statements if source is Source.TABLE)
    rest = (text for _source, text in answer.statements)
    return (
        _words(" ".join((answer.question, answer.also, *agreed))),
        _words(" ".join((found.topic, *rest))),
    )


def _hit(meanings: dict[str, bool], heading: tuple[str, ...], rest: tuple[str, ...]) -> float:
    for weight, words in ((2, heading), (1, rest)):
        # The very word beats one like it, which keeps Master and Masters apart.
        if any(typed and word in words for word, typed in meanings.items()):
            return weight
        if any(_is_like(word, other) for word in meanings for other in words):
            return weight * 0.8
    return 0


def _asked(question: str) -> list[dict[str, bool]]:
    """For each telling word, all that it may mean, and whether that is what was typed."""
    words = dict.fromkeys(_words(question))
    empty = _words(
        _("a an and are be can do does for how i if in is it my of on the to we what you")
    )
    synonyms = [_words(line) for line in _synonyms()]
    return [
        {other: False for line in synonyms if _is_among(word, line) for other in line}
        | {word: True}
        for word in [word for word in words if word not in empty] or words
    ]


def _is_among(word: str, line: tuple[str, ...]) -> bool:
    return len(word) > 2 and any(_starts_alike(word, other) for other in line)


def _synonyms() -> tuple[str, ...]:
    """Each language lists the words that its tables use, English ones included."""
    return (
        _("wild wildcard joker"),
        _("skip skipped block"),
        _("run straight sequence"),
        _("set triple pair book"),
        _("hit add attach"),
        _("lay meld"),
        _("discard throw dump"),
        _("take pick draw grab"),
        _("swap replace exchange steal trade"),
        _("cost worth value points score count penalty"),
        _("color colour suit"),
    )


def _is_like(word: str, other: str) -> bool:
    return _starts_alike(word, other) or (len(word) >= _IN_A_COMPOUND and word in other)


def _starts_alike(word: str, other: str) -> bool:
    if word.isdigit():
        return word == other
    if word in (f"{other}s", f"{other}es"):
        return True
    return other.startswith(word[: max(_STEM, len(word) - 2)]) or (
        len(other) >= _STEM and word.startswith(other) and len(word) - len(other) <= 4
    )


@lru_cache(maxsize=1024)
def _words(text: str) -> tuple[str, ...]:
    """Without case or accents, and with German's ae, oe and ue read as the umlauts."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(
        letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf")
    )
    return tuple(dict.fromkeys(re.findall(r"\w+", re.sub("(?<=[aou])e", "", plain))))
