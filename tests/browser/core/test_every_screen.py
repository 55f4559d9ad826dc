"""The audit of every screen in each language, and proof that the audit sees what it looks for."""

import re
from types import SimpleNamespace

import pytest
from flask import template_rendered

from scorekeeper.web.text.language import LANGUAGES
from tests.support import tours
from tests.support.audit import faults_of
from tests.support.checkout import ROOT

UNFOLD = """() => document.querySelectorAll("details").forEach((fold) => {
  fold.name = "";
  fold.open = true;
})"""


class Walk:
    def __init__(self, app, page, monkeypatch):
        self.app, self.page, self.monkeypatch = app, page, monkeypatch
        self.faults = []

    def look(self, place):
        self.page.evaluate(UNFOLD)
        self.faults += [f"{place}: {fault}" for fault in faults_of(self.page)]

    def open(self, person, *paths):
        self.page.become(person)
        for path in paths:
            self.page.goto(person.path(path))
            self.look(path or "board")

    def tap(self, *selectors):
        for selector in selectors:
            self.page.locator(selector).first.click()
            self.look(selector)

    def send(self, selector, place):
        """A script sends the form, so the next page comes some time after the click."""
        with self.page.expect_navigation():
            self.page.locator(selector).first.click()
        self.look(place)

    def upload(self, person, path, text):
        self.page.goto(person.path(path))
        file = {"name": "games", "mimeType": "text/plain", "buffer": text.encode()}
        self.page.locator("[type=file]").set_input_files(file)
        self.send("main .primary", f"a file at {path}")

    def offline(self):
        self.page.context.set_offline(True)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("tour", tours.TOURS)
def test_every_screen_can_be_read(app, ana, phone, monkeypatch, tour, language):
    walk = Walk(app, phone(locale=language, reduced_motion="reduce"), monkeypatch)
    ana.get("/join")
    tour(walk, ana)
    assert not walk.faults, "\n".join(walk.faults)


def test_the_tours_come_to_every_page(app, person, monkeypatch):
    sources = {
        path.relative_to(ROOT / "templates").as_posix(): path.read_text("utf-8")
        for path in (ROOT / "templates").rglob("*.html")
    }
    parents = {name: re.findall(r'{% extends "(.+?)"', text) for name, text in sources.items()}
    frames = {parent for found in parents.values() for parent in found}
    pages = {name for name, text in sources.items() if "{% extends" in text} - frames
    seen = set()

    def fetch(send, *arguments, **options):
        with template_rendered.connected_to(lambda _, template, **__: seen.add(template.name)):
            return send(*arguments, **options)

    def open_pages(who, *paths):
        for path in paths:
            assert fetch(who.http.get, who.path(path)).is_success or path == "/nowhere", path

    walk = SimpleNamespace(
        app=app,
        monkeypatch=monkeypatch,
        open=open_pages,
        upload=lambda who, path, text: fetch(who.post, path, files={"file": ("games", text)}),
        tap=lambda *_: None,
        send=lambda *_: None,
        offline=lambda: None,
    )
    for tour in tours.TOURS:
        tour(walk, person())
    assert pages - seen == set(), "Add these pages to a tour in tests/support/tours.py."


SPOILED = {
    "": "<p>Ben went out</p>",
    "clipped": '<p style="width: 2em; overflow: hidden; white-space: nowrap">Ben went out</p>',
    "spills": '<p style="width: 2em; background: #eee; white-space: nowrap">Ben went out</p>',
    "overlaps": '<p style="height: 0; margin: 0">Watch link</p><p style="margin: 0">Address</p>',
    "covered": '<p>Ben wins</p><div style="position: fixed; inset: 4em 0 0; background: #fff">',
    "broken": '<p style="width: 3em; overflow-wrap: anywhere">Aussetzen</p>',
    "scrolls sideways": '<p style="width: 14em">Wide only with large text</p>',
    "small target": '<button style="height: 30px">Undo</button>',
    "image-alt": "<img width=50 height=50>",
    "color-contrast": "<style>@media (prefers-color-scheme: dark) {p {color: #ddd}}</style><p>Di",
}


@pytest.mark.parametrize("fault", SPOILED)
def test_the_audit_finds_a_fault_of_each_kind_and_no_other(page, fault):
    page.set_content(
        '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
        f"<title>Hand 1</title><main><h1>Hand 1</h1>{SPOILED[fault]}</main>"
    )
    assert {found.partition(":")[0] for found in faults_of(page)} == {fault} - {""}
