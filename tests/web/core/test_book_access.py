"""Every route, from a member of a book, a guest at one game, a removed phone and a stranger."""

import re

import pytest

from scorekeeper.store.models import Base, db
from tests.support.books import book_link, member_id, sharer_of
from tests.support.phones import guest_of

# Routes under a game's address are in `access.RULES`. Every other one must be named here.
# These show a phone its own book, or change it.
OWN_BOOK = """
    paper.add
    fixed.daily fixed.learn
    files.copies files.everything
    spreadsheets.redo spreadsheets.spreadsheet spreadsheets.undo
    book.book book.rename files.open_file home.home lists.delete lists.editor lists.lists
    lists.one_list lists.restore lists.revert lists.surprise play_setup.setup records.history
    records.merge records.player records.records records.remove records.removed records.restore
    records.separate_name setup.setup sharing.leave sharing.let_back_in sharing.name_phone
    sharing.remove sharing.replace_link sharing.take_seats
"""
# These take a link or a code, which is what lets a phone in.
BY_LINK = "joining.link joining.by_code joining.tv sharing.link sharing.join"
# These are the same for everyone.
PUBLIC = """
    checker.checker offline.manifest offline.no_connection offline.service_worker
    reference.answers reference.card reference.one_phase reference.phases static
    story.blank_sheet
"""
PRIVATE = ("Zelda", "Zeke", "Zither", "Zanzibar", "Zoom")


def test_every_route_is_classified(app):
    routes = {rule.endpoint for rule in app.url_map.iter_rules() if "address" not in rule.arguments}
    assert routes == set(f"{OWN_BOOK} {BY_LINK} {PUBLIC}".split())


@pytest.fixture
def family(ana):
    """Everything in the book has a name from `PRIVATE`, but for the game that has a guest."""
    for names in (("Zelda", "Ben"), ("Zeke", "Ben"), ("Zelda", "Ben")):
        ana.start(*names, variant="first", count=1)
        ana.score("m0 x50")
    ana.post("/records/merge", name="Zelda", other="Zeke")
    ana.post("/new", save="", save_as="Zither")
    ana.post("/book/name", name="Zanzibar")
    ana.post("/book/phones/name", phone_name="Zoom")
    private = ana.game.split("/")[2]
    ana.start()
    return private


def every_request(app, phone, address, member):
    """Each names the family's game, phone, list and people in every way that a route reads."""
    fields = {"game": address, "deleted": address, "name": "Zelda", "other": "Zeke"}
    fields |= {"phone": member, "removed": member, "id": 1, "list": 1, "saved": 1}
    values = {"address": address, "token": address, "kind": "host"}
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda part: values.get(part[1], "1"), rule.rule)
        if "GET" in rule.methods:
            yield rule, phone.http.get(path)
            yield rule, phone.http.get(path, params=fields | {"name": "", "other": ""})
        if "POST" in rule.methods:
            yield rule, phone.http.post(path, data={"csrf_token": phone.token, **fields})


def stored(app):
    with app.app_context():
        return {
            repr(row) + t.name
            for t in Base.metadata.sorted_tables
            for row in db.session.execute(t.select())
        }


@pytest.mark.parametrize("who", ["guest", "removed", "stranger"])
def test_no_route_shows_or_changes_anything_of_another_book(app, ana, person, family, who):
    if who == "guest":
        phone = guest_of(ana, person)
    elif who == "removed":
        phone = sharer_of(ana, person)
        phone.get(f"/g/{family}/")
        ana.post("/book/phones/remove", phone=member_id(phone))
    else:
        phone = person()
    secrets, member = (*PRIVATE, book_link(ana).rsplit("/", 1)[1]), member_id(ana)
    before = {row for row in stored(app) if not row.endswith(("members", "books"))}
    pages = [ana.read(page) for page in ("/book", "/records", "/lists")]
    for rule, reply in every_request(app, phone, family, member):
        assert reply.status_code < 500, rule
        assert reply.status_code == 404 or "address" not in rule.arguments, rule
        # A form may show what was sent to it.
        sent = ("Zelda", "Zeke") if "POST" in rule.methods or "Zelda" in str(reply.url) else ()
        assert [word for word in secrets if word in reply.text and word not in sent] == [], rule
        if rule.endpoint == "book.rename":
            phone.post("/book/name", name="")
    assert before <= stored(app)
    assert pages == [ana.read(page) for page in ("/book", "/records", "/lists")]


def test_a_member_is_shown_the_book_and_public_pages_show_nothing_of_it(app, ana, person, family):
    phone, shown = sharer_of(ana, person), set()
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods and not rule.arguments:
            page = phone.get(rule.rule).text
            found = {word for word in PRIVATE if word in page}
            assert not found or rule.endpoint in OWN_BOOK.split(), rule
            shown |= found
    assert shown == set(PRIVATE)
