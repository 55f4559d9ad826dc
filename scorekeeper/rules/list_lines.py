"""Cuts a typed or pasted list into its phases, and takes off their numbers and bullets."""

import re
from collections.abc import Callable
from itertools import islice, pairwise
from typing import NamedTuple

from .names import tidy

_PHASE = "(?:phase|fase|round|runde|ronda|level|stufe|nivel)"
_NAMED = rf"{_PHASE} ?#?[0-9]{{1,2}}(?![0-9])(?: ?[-–—:.)=|]){{0,2}}"
_MARKED = rf"[(#]?[0-9]{{1,2}}(?:\.?\)|\.| ?:| ?[-–—=|] )(?: ?{_PHASE}\b:?)?|#[0-9]{{1,2}} "
_LABEL = re.compile(f"(?P<named>{_NAMED})|{_MARKED}", re.I)
# Where the next phase starts in a line of several. The "3." of "set of 3. 2. run of 4" is no start.
_NEXT_NAMED = re.compile(rf"(?<=[ ,.])(?={_NAMED})", re.I)
_NEXT_MARKED = re.compile(r"(?<= )(?=\(?[0-9]{1,2}[.):] (?!\(?[0-9]{1,2}[.):])\S)")
_HEADING = re.compile(rf"(?:{_PHASE} )?([0-9]{{1,2}})[.:)]?", re.I)
_BARE = re.compile(r'"?([0-9]{1,2})"?([ \t]{0,9}[\t;,]| )(.*)')
_BULLETS = ' -–—*•·◦▪●○‣>|"“”„'
_ENDS = ' .,·*|"“”'
_LETTER = re.compile(r"[^\W\d]")
# Far more than a list can have, so one that is cut here is still too long.
_MOST_LINES = 100


class Line(NamedTuple):
    """One phase as it was typed, and the number of the line that it is on."""

    number: int
    text: str


def unlabelled(text: str) -> str:
    """A label counts only before words, so "2 - 4" and "Phase 3" never become a classic phase."""
    text = tidy(text).lstrip(_BULLETS)
    label = _LABEL.match(text)
    if label and _LETTER.search(text, label.end()):
        text = text[label.end() :].lstrip(_BULLETS)
    return text.rstrip(_ENDS) if _LETTER.search(text) else text


def split_list(text: str, reads: Callable[[str], bool]) -> list[Line]:
    """`reads` says whether some text is a phase, which tells a line's number from a count."""
    filled = (
        Line(number, line.strip(" \t\ufeff\xa0"))
        for number, line in enumerate(text.splitlines(), 1)
        if tidy(line).strip(_BULLETS + ";,")
    )
    lines = list(islice(filled, _MOST_LINES))
    return [
        Line(line.number, phase)
        for line in _without_bare_numbers(_without_headings(lines), reads)
        for part in line.text.split(";")
        for phase in _phases_in(part)
        if tidy(phase)
    ]


def _phases_in(part: str) -> list[str]:
    # A spreadsheet's first column holds the numbers.
    part = " ".join(re.sub(r"^([0-9]{1,2}) ?\t", r"\1. ", part).split())
    label = _LABEL.match(part)
    if not label:
        return [part]
    starts = _NEXT_NAMED if label["named"] else _NEXT_MARKED
    return [phase.strip() for phase in starts.split(part)]


def _without_headings(lines: list[Line]) -> list[Line]:
    """A table copied from a page can have each number on a line above its phase."""
    headings = [_HEADING.fullmatch(line.text) for line in lines[::2]]
    numbered = len(lines) >= 6 and len(lines) % 2 == 0 and _count_up(headings)
    worded = numbered and all(_LETTER.search(line.text) for line in lines[1::2])
    return lines[1::2] if worded else lines


def _without_bare_numbers(lines: list[Line], reads: Callable[[str], bool]) -> list[Line]:
    """Numbers with no mark are the lines' own if they count up and more lines read without them."""
    found = [_BARE.fullmatch(line.text) for line in lines]
    if len(lines) < 2 or not _count_up(found):
        return lines
    rest = [Line(line.number, bare[3]) for line, bare in zip(lines, found, strict=True) if bare]
    gain = sum(reads(line.text) for line in rest) - sum(reads(line.text) for line in lines)
    return rest if gain > 0 else lines


def _count_up(found: list[re.Match[str] | None]) -> bool:
    """From 1, or from past the classic phases. From 2 they are as likely to be counts."""
    numbers = [int(match[1]) for match in found if match]
    rising = len(numbers) == len(found) and all(b == a + 1 for a, b in pairwise(numbers))
    return rising and numbers[0] not in range(2, 11)
