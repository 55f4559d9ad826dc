"""Whose cards a page draws and names: its game's box, or else the box in its address."""

from typing import Any

from flask import g, request

from scorekeeper.rules import Color
from scorekeeper.rules.variants import Box

# These draw cards, and their links hold no other rule.
_TOLD_THE_BOX = ("reference.one_phase",)


def page_box() -> Box:
    box: Box = g.get("box") or g.setdefault("box", _box())
    return box


def _box() -> Box:
    if "game" in g:
        return Box(g.game.sheet.variant.box)
    named = request.args.get("box", "").strip().lower()
    return Box(named) if named in list(Box) else Box.CLASSIC


def shade(color: Color) -> str:
    """What this color looks like on this page. The rules and every file call purple blue."""
    return "purple" if color is Color.BLUE and page_box().purple else color.value


def pass_on_box(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint in _TOLD_THE_BOX and page_box().purple:
        values.setdefault("box", page_box().value)
