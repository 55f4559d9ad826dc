"""Pages that are worked by tapping and store nothing: the other half of static/js/core/taps.js.

A request holds the state that the screen last had from the server, and every tap since. So a
slow, lost or repeated request does no harm.
"""

from typing import Any

from flask import Response, abort, jsonify, render_template, request

from .responses import wants_json

MAX_TAPS = 200


def taps() -> list[tuple[str, str]]:
    """Each tap's verb and what it applies to, from values such as "add:R7"."""
    sent = request.values.getlist("tap")
    if len(sent) > MAX_TAPS:
        abort(400)
    return [tap.partition(":")[::2] for tap in sent if tap]


def page_or_part(page: str, part: str, refused: bool = False, **context: Any) -> Response:
    """The whole page, or for a script the part of it that changes."""
    if wants_json():
        response = jsonify(render_template(part, **context))
        response.headers["Cache-Control"] = "no-store"
    else:
        response = Response(render_template(page, **context), 422 if refused else 200)
    # One address has two forms, and the back button must find the page in the cache.
    response.vary.add("Accept")
    return response
