from flask import render_template_string
from jinja2 import nodes
from sqlalchemy import text

from scorekeeper.store.models import db
from scorekeeper.web.templating import FILTERS, GLOBALS, TESTS


def test_some_template_uses_each_name_that_is_registered(app):
    jinja = app.jinja_env
    sources = (jinja.loader.get_source(jinja, name)[0] for name in jinja.list_templates())
    trees = [jinja.parse(source) for source in sources]
    for names, kind in ((GLOBALS, nodes.Name), (FILTERS, nodes.Filter), (TESTS, nodes.Test)):
        used = {node.name for tree in trees for node in tree.find_all(kind)}
        if kind is not nodes.Name:
            # As in `map("phase_words")` and `select("quickly_known")`.
            used |= {node.value for tree in trees for node in tree.find_all(nodes.Const)}
        assert names.keys() - used == set()


def test_sql_in_a_template_is_noticed(app, sql_while_rendering):
    with app.test_request_context():
        render_template_string("{{ read() }}", read=lambda: db.session.scalar(text("SELECT 1")))
        db.session.scalar(text("SELECT 2"))
    assert sql_while_rendering == [(None, "SELECT 1")]
    sql_while_rendering.clear()
