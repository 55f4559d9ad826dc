"""Reads the parts of a phase, such as "two runs of 4 in one color", in `vocabulary`'s words.

Phrases that say what the cards share are each reduced to a TRAIT. What is left has to fit one of
a few shapes, which tell the count from the size. Every word must be used, so nothing is guessed.
"""

import re

from .vocabulary import plain_words

_OF = "(?:all )?(?:(?:of|in) )?(?:all )?(?:the )?"
# In order: each sees what those above it left. Every word is followed by a space.
_PHRASES = tuple(
    (re.compile(rf"(?<!\S)(?:{phrase})"), meaning)
    for phrase, meaning in (
        (
            f"{_OF}(?:(?:even|par) (?:or |/ )?(?:all )?odd|odd (?:or |/ )?(?:all )?(?:even|par)) ",
            "EVEN ",
        ),
        # "Pares" alone is pairs or even numbers, but "un par" is a pair.
        ("par ", "2er set "),
        (f"{_OF}(?:(?:any )?1 (?:same )?|same |gleiche )color ", "COLOR "),
        (f"{_OF}any color ", "ANY "),
        ("(?<=run )of color |(?<=runs )of color ", "COLOR "),
        (r"color (?=run|EVEN|\d|of \d)", "COLOR "),
        (r"(\d+) (?:cards )?of 1 kind ", r"\1er set? "),
        (r"(\d+) of 1 kinds ", r"\1er sets "),
        (f"{_OF}(?:1 (?:same )?|same |gleiche )numbers? |alike |gleiche ", "SET "),
        ("in 1 row |(?<=[0-9] )in run |(?<=cards )in run |consecutive ", "RUN "),
        ("numbers ", "cards "),
        ("/ ", "of "),
    )
)
_TRAITS = "(?:[A-Z]+ )*"
_COUNT = r"(?:(?P<count>[1-9]\d*) (?P<times>x )?)?"
_NOUN = r"(?P<noun>set|run)(?P<plural>[s?])? "
_CARDS = f"{_TRAITS}(?:cards {_TRAITS})?(?:each )?"
_SHAPES = tuple(
    re.compile(shape)
    for shape in (
        # Two runs of four cards.
        rf"{_COUNT}{_TRAITS}{_NOUN}{_TRAITS}(?:of )?(?:each )?(?P<size>\d+) {_CARDS}",
        # Two four-card runs.
        rf"{_COUNT}{_TRAITS}(?P<size>\d+)(?:er| cards) {_TRAITS}{_NOUN}{_TRAITS}",
        # Two even or odd of four.
        rf"{_COUNT}(?:COLOR )?EVEN (?:COLOR )?of (?P<size>\d+) {_CARDS}",
        # Twice four cards of one color.
        rf"(?:(?P<count>[1-9]\d*) x )?(?:{_TRAITS}[A-Z]+ of |{_TRAITS})(?P<size>\d+) {_CARDS}",
    )
)
# Any other mix of traits, such as a set of one color, is no kind of group.
_KINDS = {
    "SET": "SET",
    "ANY SET": "SET",
    "RUN": "RUN",
    "ANY RUN": "RUN",
    "EVEN": "EVEN_ODD",
    "ANY EVEN": "EVEN_ODD",
    "COLOR": "COLOR",
    "COLOR RUN": "COLOR_RUN",
    "COLOR EVEN": "COLOR_EVEN_ODD",
}
_MOST_WORDS = 20
_AND = re.compile(r"(?:, ?)?(?:[+&]|\b(?:and|plus|und|sowie|y|m[aá]s)\b)|,", re.I)
_EXAMPLE = re.compile(
    r" ?\((?:e\.? ?g|z\.? ?b|p\.? ?ej|for example|zum beispiel|por ejemplo)\b[^()]*\)", re.I
)
_ONE_RUN = r"(?:1 |eine )?\w+er"
_CUT_SHORT = re.compile(rf"{_ONE_RUN}-", re.I)
_PLAIN_RUN = re.compile(rf"{_ONE_RUN}-?(folge|reihe|stra(?:ß|ss)e)", re.I)


def parts_of(text: str) -> list[str]:
    """The words for each group of a phase, without any example in brackets."""
    parts = [part.strip() for part in _AND.split(_EXAMPLE.sub("", text))] if text else []
    for place in reversed(range(len(parts) - 1)):
        # "Vierer- und Fünferfolge". With a color in either, it is unclear which run has it.
        if _CUT_SHORT.fullmatch(parts[place]) and (run := _PLAIN_RUN.fullmatch(parts[place + 1])):
            parts[place] += run[1]
    return parts


def without_count(part: str) -> tuple[str, int | None]:
    """Such as "a pair" and 2, for "a pair (2 cards)"."""
    rest, _bracket, remark = part.rpartition("(")
    count = re.fullmatch(r"(\d+) cards", plain_words(remark))
    return (rest.strip(), int(count[1])) if count else (part, None)


def read_groups(text: str) -> tuple[int, str, int] | None:
    """How many groups, the name of their `Kind`, and their size."""
    words = plain_words(text) + " "
    if words.count(" ") > _MOST_WORDS:
        return None
    for phrase, meaning in _PHRASES:
        words = phrase.sub(meaning, words)
    match = next(filter(None, (shape.fullmatch(words) for shape in _SHAPES)), None)
    if not match or not _agrees(found := match.groupdict(), text):
        return None
    traits = {*re.findall("[A-Z]+", f"{words} {(found.get('noun') or '').upper()}")}
    kind = _KINDS.get(" ".join(sorted(traits)))
    return (int(match["count"] or 1), kind, int(match["size"])) if kind else None


def _agrees(found: dict[str, str | None], text: str) -> bool:
    """A plural needs its count, and the 2 of "2 run of 4" may be the number of its line."""
    if found.get("plural") == "s":
        return bool(found["count"])
    several = found["count"] not in (None, "1") and not found.get("times")
    return not (several and found.get("noun") and not found["plural"] and text[0].isdigit())
