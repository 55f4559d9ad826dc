"""Whose cards a page draws and names: its game's box, or else the box in its address."""

from flask import g, request

from scorekeeper.rules import Color
from scorekeeper.rules.variants import Box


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
