"""A set of rules travels in the address of a page, so any page about one can be shared."""

import re
from collections.abc import Mapping
from typing import Any

from flask import abort, make_response, request
from flask_babel import gettext as _

from scorekeeper.rules import RuleError
from scorekeeper.rules.names import MAX_NAME_LENGTH, tidy
from scorekeeper.rules.phase_lists import format_list, parse_list
from scorekeeper.rules.variants import HOUSE_RULES, Variant, rulings_in

from ..core.errors import problem
from ..text.nouns import error_words

# Each field's parameter.
PARAMETERS = {name: name for name in ("name", "phases", "advance", *HOUSE_RULES)} | {
    "wild_points": "wild",
    "skip_points": "skip",
}
_PRINTED = Variant()
_YES_OR_NO = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


def link_values(variant: Variant) -> dict[str, Any]:
    """What differs from the printed rules, as texts from which `read_link` gives it back."""
    return {
        parameter: _written(name, value)
        for name, parameter in PARAMETERS.items()
        if (value := getattr(variant, name)) != getattr(_PRINTED, name)
    }


def linked_variant() -> Variant:
    """The rules in this page's address. Without any, the classic game."""
    try:
        return read_link(request.args)
    except RuleError as error:
        abort(make_response(problem(422, _("This link cannot be read"), error_words(error))))


def read_link(values: Mapping[str, str]) -> Variant:
    """From an address or a form. Other keys are ignored."""
    given = {name: values[key] for name, key in PARAMETERS.items() if key in values}
    return Variant(
        **{
            name: _read(name, text)
            for name, text in given.items()
            if text.strip() or name == "phases"
        }
    )


def _written(name: str, value: Any) -> str:
    if name == "phases":
        return format_list(value)
    if name == "rulings":
        return "\n".join(map(tidy, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _read(name: str, text: str) -> Any:
    if name == "phases":
        return parse_list(text)
    if name == "rulings":
        return rulings_in(text)
    if name == "name":
        return tidy(text)[:MAX_NAME_LENGTH].rstrip()
    word, printed = tidy(text).lower(), getattr(_PRINTED, name)
    try:
        if isinstance(printed, bool):
            return _YES_OR_NO[word]
        if isinstance(printed, int | None) and re.fullmatch("[0-9]{1,9}", word):
            return int(word)
        if isinstance(printed, str):
            return type(printed)(word)
    except (KeyError, ValueError):
        pass
    raise RuleError("%(rule)s cannot be “%(value)s”.", rule=PARAMETERS[name], value=word[:40])
