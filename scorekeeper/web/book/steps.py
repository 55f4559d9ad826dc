"""Long work as a run of short requests, so that its page can show progress on either host.

The form, or its button, has `data-steps`, and it holds `progress()` from book/progress.html. That
script posts it once for each step, and then as a plain form. Without the script, that last request
does all the work.
"""

import time
from collections.abc import Callable, Sequence
from typing import Any

from flask import Response, jsonify, request

from ..core.responses import wants_json

STEP_SECONDS = 0.4


def in_steps(items: Sequence[Any], work: Callable[[list[Any]], object]) -> Response | None:
    """Hands `work` the next batches. Returns the reply to a step, or None when all is done."""
    from scorekeeper.games.files.bulk import batches

    done = min(max(request.form.get("done", 0, type=int), 0), len(items))
    until = time.monotonic() + STEP_SECONDS
    for batch in batches(items[done:]):
        work(batch)
        done += len(batch)
        if wants_json() and time.monotonic() > until:
            break
    return jsonify(done=done, total=len(items)) if wants_json() else None
