"""Keeping text from being taken for a formula when a spreadsheet opens it."""

import re

_START = "[-=+@＝＋－＠]"  # noqa: RUF001
# After each separator too, for a spreadsheet that splits on the other one.
_RISKY = rf'(?:^(?={_START})|(?<=[,;])(?=[ "]*{_START}))'
_GUARD = rf"""(?:^'(?={_START})|(?<=[,;])'(?=[ "]*{_START}))"""


def guarded(name: str) -> str:
    return re.sub(_RISKY, "'", name)


def unguarded(cell: str) -> str:
    return re.sub(_GUARD, "", cell)


def guarded_json(text: str) -> str:
    """JSON can spell such a character another way, so this needs no undoing."""
    return re.sub(rf'([,;][ "\\]*)({_START})', lambda m: f"{m[1]}\\u{ord(m[2]):04x}", text)
