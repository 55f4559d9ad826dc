"""Phases in words, wherever the app takes them."""

from random import Random

import pytest

from scorekeeper.rules import Group, Kind, Phase, parse_phase
from scorekeeper.rules.phase_lists import parse_list
from scorekeeper.web.text.language import LANGUAGES
from scorekeeper.web.text.nouns import phase_words
from tests.support.oracle import random_phase


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_label_that_the_app_prints_is_read_back(app, language):
    alike = [
        Phase((Group(kind, size),) * count)
        for kind in Kind
        for size in range(2, 11)
        for count in range(1, 10 // size + 1)
    ]
    with app.test_request_context(headers={"Accept-Language": language}):
        for phase in [*alike, *(random_phase(Random(seed)) for seed in range(300))]:
            label = phase_words(phase)
            assert parse_phase(label) == phase
            assert parse_list(f"1 {label}\n2 {label}") == (phase, phase)
            assert parse_list(f"Phase 2 · {label}") == (phase,)


@pytest.mark.parametrize("path", ["/list", "/blank-sheet", "/check", "/phases/card"])
def test_an_address_takes_a_list_in_words(ana, path):
    page = ana.get(path, params={"phases": "1. Drei Zwillinge\r\n2. una escalera de seis"})
    assert "3 sets of 2" in page.text
    assert "Run of 6" in page.text
    refused = ana.get(path, params={"phases": "1. a pair\r\n2. a Skip"})
    assert "Line 2: “a Skip” is not a group" in refused.text
