"""A list of phases travels in the address of a page, so any page about one can be shared."""

from typing import Any

from flask import abort, make_response, request
from flask_babel import gettext as _

from scorekeeper.rules import RuleError
from scorekeeper.rules.cards import WILD_POINTS
from scorekeeper.rules.names import MAX_NAME_LENGTH, tidy
from scorekeeper.rules.phase_lists import format_list, parse_list
from scorekeeper.rules.variants import Variant

from ..core.errors import problem
from ..text.nouns import error_words


def linked_variant() -> Variant:
    """The list and the Wild's value in this page's address. Without them, the classic game."""
    text = request.args.get("phases")
    try:
        phases = Variant().phases if text is None else parse_list(text)
        return Variant(phases, wild_points=request.args.get("wild", WILD_POINTS, type=int))
    except RuleError as error:
        abort(make_response(problem(422, _("This link cannot be read"), error_words(error))))


def linked_name() -> str:
    return tidy(request.args.get("name", ""))[:MAX_NAME_LENGTH]


def link_values(variant: Variant, name: str = "") -> dict[str, Any]:
    """What an address needs for `linked_variant` and `linked_name` to give these back."""
    values = {"name": name} if name else {}
    if variant.phases != Variant().phases:
        values["phases"] = format_list(variant.phases)
    if variant.wild_points != WILD_POINTS:
        values["wild"] = str(variant.wild_points)
    return values
