"""A link carries a whole set of rules, and so does a saved set."""

from dataclasses import replace

import pytest

from scorekeeper.games.book.saved_lists import lists_of, save_rules
from scorekeeper.rules.variants import Box, Variant
from scorekeeper.web.lists.links import link_values, read_link
from tests.support.person import text_of
from tests.support.variants import each_unusual_variant


@each_unusual_variant
def test_a_link_holds_only_what_differs_and_gives_it_back(variant):
    assert len(link_values(variant)) == 1
    assert read_link(link_values(variant)) == variant


def test_a_link_may_be_typed_loosely():
    typed = {"box": " German", "must_discard": "TRUE", "skip": "", "rulings": "a\r\n\r\n b "}
    assert read_link(typed) == Variant(must_discard=True, box=Box.GERMAN, rulings=("a", "b"))


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("wild=twenty", "wild cannot be “twenty”"),
        ("box=twist", "box cannot be “twist”"),
        ("must_discard=2", "must_discard cannot be “2”"),
        ("skip=22", "in steps of 5"),
        ("count_points=no&out_bonus=5", "needs points to be counted"),
    ],
)
def test_a_link_that_cannot_be_read_says_why(ana, query, reason):
    reply = ana.get(f"/list?{query}")
    assert reply.status_code == 422
    assert reason in text_of(reply)


@each_unusual_variant
def test_a_set_saved_twice_is_kept_once_and_whole(app, variant):
    named = replace(variant, name="Ours")
    with app.app_context():
        for _ in range(2):
            save_rules("phone", named)
        assert [row.variant for row in lists_of("phone")] == [named]
