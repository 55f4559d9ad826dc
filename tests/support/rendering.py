"""Fails any test in which a template runs SQL, and so covers every page that a test opens."""

import pytest
from flask import before_render_template, g, has_app_context, template_rendered
from sqlalchemy import Engine, event


def _begin(_app, template, **_):
    g.setdefault("rendering", []).append(template.name)


def _end(_app, **_):
    g.rendering.pop()


@pytest.fixture(autouse=True)
def sql_while_rendering():
    """Noted and not raised, since the app would answer an exception with a page."""
    found = []

    def note(_connection, _cursor, statement, *_):
        if has_app_context() and g.get("rendering"):
            found.append((g.rendering[-1], statement))

    event.listen(Engine, "before_cursor_execute", note)
    with before_render_template.connected_to(_begin), template_rendered.connected_to(_end):
        yield found
    event.remove(Engine, "before_cursor_execute", note)
    assert not found, "A view fetches what its template needs."
