"""`make translations` brings the catalogs up to date; these fail until they are filled in."""

import ast
import re

import pytest
from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po

from scorekeeper.web.text.language import LANGUAGES
from tests.support.checkout import ROOT
from tests.support.person import text_of

CATALOGS = {path.parts[-3]: path for path in ROOT.glob("scorekeeper/translations/*/*/*.po")}


def messages(path):
    with path.open("rb") as stream:
        return [message for message in read_po(stream) if message.id]


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(text):
    return set(re.findall(r"%(?:\(\w+\)[sd]|%)?", text)) - {"%%"}


@pytest.fixture(scope="module")
def in_the_code(tmp_path_factory):
    found = tmp_path_factory.mktemp("messages") / "messages.pot"
    sources = [ROOT / name for name in ("scorekeeper", "templates", "pocket/first_page")]
    options = ["-F", ROOT / "pyproject.toml", "-o", found, *sources]
    CommandLineInterface().run(["pybabel", "-q", "extract", *map(str, options)])
    return {message.id for message in messages(found)}


def test_every_catalog_is_compiled_and_offered():
    assert {"es", "de"} <= set(CATALOGS) == set(LANGUAGES) - {"en"}


@pytest.mark.parametrize("language", sorted(CATALOGS))
def test_no_translation_is_missing_or_stale(in_the_code, language):
    translated = messages(CATALOGS[language])
    assert {message.id for message in translated} == in_the_code
    assert [m.id for m in translated if m.fuzzy or not all(forms(m.string))] == []


@pytest.mark.parametrize("language", sorted(CATALOGS))
def test_translations_keep_their_placeholders_and_hold_no_markup(language):
    for message in messages(CATALOGS[language]):
        english, translated = forms(message.id), forms(message.string)
        assert placeholders(translated[-1]) == placeholders(english[-1]), message.id
        assert placeholders(translated[0]) <= placeholders(" ".join(english)), message.id
        # Templates trust a translation, in attributes too.
        assert not re.search('["<>&]', "".join(translated)), message.id


def test_one_table_can_mix_languages_and_each_phone_can_switch(ana, person):
    ana.start()
    ben = person(headers={"Accept-Language": "fr-CH, de-AT;q=0.9, en;q=0.8"})
    assert text_of(ben.get(ana.link("join"))).startswith("Runde 1")
    assert ana.read().startswith("Hand 1")
    assert ben.get("more?language=es").url.path == ben.game + "more"
    assert ben.read().startswith("Mano 1")
    assert "conjuntos de 3" in ben.rows()[0]
    assert "501" in (refusal := ben.tap(1, {0: "x501"}).json()["error"])
    assert refusal != ana.tap(1, {0: "x501"}).json()["error"]


def test_no_text_hides_in_an_f_string_where_extraction_can_miss_it():
    for path in ROOT.glob("scorekeeper/**/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.FormattedValue):
                assert not re.search(r"\b(_|ngettext)\(", ast.unparse(node)), path
