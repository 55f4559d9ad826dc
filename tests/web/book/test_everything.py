"""Download everything, and opening that file or one game's in another book."""

import html
import json
import re
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select, update

from scorekeeper.games.book.erasing import erase_expired
from scorekeeper.games.book.listing import games_of
from scorekeeper.games.book.saved_lists import delete_list, save_rules
from scorekeeper.games.core.events import Edit
from scorekeeper.games.core.game import Role, load
from scorekeeper.games.core.writing import writing
from scorekeeper.games.files import everything, updating
from scorekeeper.games.files.book_file import read_book
from scorekeeper.games.files.comparing import with_ids_of
from scorekeeper.games.files.copies import waiting_ids
from scorekeeper.games.files.file_sheet import file_of, sheet_of
from scorekeeper.games.starting import start
from scorekeeper.rules.names import MAX_NAME_LENGTH
from scorekeeper.rules.sheet import new_sheet
from scorekeeper.rules.variants import Variant
from scorekeeper.store.models import GameRow, ListRow, MemberRow, db
from tests.support.books import book_link, open_book, sharer_of
from tests.support.databases import on_both_databases
from tests.support.files import open_file
from tests.support.person import JSON, text_of
from tests.support.sheets import NAMES, random_edit

numbers = count()
seeded = given(rng=st.randoms(use_true_random=True))
few = settings(max_examples=5, suppress_health_check=[HealthCheck.function_scoped_fixture])


class Book:
    def __init__(self, rng, games=0):
        self.rng, self.device = rng, f"phone {next(numbers)}"
        for _ in range(games):
            address = start(new_sheet(NAMES[:3]), self.device, f"game {next(numbers)}")
            for _ in range(rng.randrange(12)):
                self.edit(address)

    def edit(self, address=None):
        """Any edit that a file shows, to one of its games."""
        address = (
            address or self.rng.choice(sorted(games_of(self.device), key=lambda g: g.id)).address
        )
        with writing(address) as writer:
            before = after = writer.game.sheet
            while file_of(after) == file_of(before):
                after = random_edit(self.rng, before)
            writer.write_sheet(Edit.UNDO, after)

    @property
    def file(self):
        return "".join(piece.text for piece in everything.pieces(self.device)).encode()

    def open(self, file):
        return everything.open_book(read_book(file), self.device, Role.HOST).counts

    @property
    def sheets(self):
        """As play reads them, and not as the download does."""
        games = games_of(self.device)
        return sorted(
            (
                g.uid,
                json.dumps(file_of(load(g.address).sheet).model_dump(mode="json"), sort_keys=True),
            )
            for g in games
        )

    @property
    def revisions(self):
        return {game.address: load(game.address).revision for game in games_of(self.device)}

    def answer(self, keep):
        [waiting] = waiting_ids(self.device, Role.HOST)
        game = db.session.get_one(GameRow, waiting)
        updating.answer(game.address, self.device, game.seq, keep)


@pytest.fixture
def context(app):
    with app.app_context():
        yield


@on_both_databases
@few
@seeded
def test_a_book_opens_whole_and_a_second_time_changes_nothing(context, rng):
    laptop, phone = Book(rng, 3), Book(rng)
    assert phone.open(laptop.file) == {"added": 3}
    assert (phone.sheets, json.loads(phone.file)) == (laptop.sheets, json.loads(laptop.file))
    before = laptop.revisions, phone.revisions
    assert phone.open(laptop.file) == laptop.open(phone.file) == {"known": 3}
    assert (laptop.revisions, phone.revisions) == before


@on_both_databases
@few
@seeded
def test_two_books_open_to_the_same_in_either_order(context, rng):
    laptop, phone = Book(rng, 2), Book(rng)
    phone.open(laptop.file)
    phone.edit()
    laptop.open(Book(rng, 1).file)
    first, second = Book(rng), Book(rng)
    for book, files in ((first, [laptop.file, phone.file]), (second, [phone.file, laptop.file])):
        for file in files:
            book.open(file)
    assert first.sheets == second.sheets
    assert (len(first.sheets), set(phone.sheets) <= set(first.sheets)) == (3, True)


@on_both_databases
@few
@seeded
def test_a_game_that_is_passed_round_and_edited_is_never_asked_about(context, rng):
    books = [Book(rng, 1), Book(rng), Book(rng)]
    holder, files = books[0], []
    for _ in range(6):
        for _ in range(rng.randrange(1, 3)):
            holder.edit()
        files.append(holder.file)
        sheets, holder = holder.sheets, rng.choice([b for b in books if b is not holder])
        assert "asked" not in holder.open(files[-1])
        assert holder.open(rng.choice(files)) == {"known": 1}
        assert holder.sheets == sheets


@on_both_databases
@pytest.mark.parametrize("keep", ["mine", "file", "both"])
@settings(few, max_examples=2)
@seeded
def test_copies_that_went_different_ways_are_asked_about_once(context, keep, rng):
    laptop, phone = Book(rng, 1), Book(rng)
    phone.open(laptop.file)
    phone.edit()
    laptop.edit()
    while laptop.sheets == phone.sheets:
        laptop.edit()
    mine, theirs = laptop.sheets, phone.sheets
    assert laptop.open(phone.file) == {"asked": 1}
    asked = laptop.revisions
    assert (laptop.open(phone.file), laptop.sheets, laptop.revisions) == ({"asked": 1}, mine, asked)
    laptop.answer(keep)
    assert laptop.open(phone.file) == {"known": 1}
    assert laptop.sheets == {"mine": mine, "file": theirs, "both": sorted(mine + theirs)}[keep]
    third = Book(rng)
    assert "asked" not in third.open(laptop.file)
    assert third.sheets == laptop.sheets
    if keep != "both":
        assert "asked" not in phone.open(laptop.file)
        assert phone.sheets == laptop.sheets


@seeded
def test_a_sheet_says_the_same_with_another_sheets_ids(rng):
    sheets = [new_sheet(NAMES[:3])]
    while len(sheets) < 20:
        sheets.append(random_edit(rng, sheets[-1]))
    mine, file = rng.choice(sheets), file_of(rng.choice(sheets))
    sheet = with_ids_of(mine, sheet_of(file))
    sheet.check()
    assert file_of(sheet) == file
    names = [player.name for player in sheet.players]
    assert all(p.name == name for p, name in zip(mine.players, names) if p.name in names)  # noqa: B905


def test_the_file_has_the_name_rules_and_merged_names_and_no_link(app, ana, person):
    head = {
        "format": 1,
        "name": "The Smiths",
        "saved_rules": [
            {"phases": [2, "run 5"], "house_rules": {"wild_points": 20}, "rules_name": "Ours"}
        ],
        "names": [{"name": "annie", "counts_as": "Ana"}],
    }
    assert "1 set of rules was added." in text_of(open_file(ana, head | {"games": []}))
    ana.start()
    reply, ben = ana.get("/everything.json"), person()
    assert "attachment; filename=phase10-everything-" in reply.headers["Content-Disposition"]
    assert reply.json() == head | {"games": [ana.get("game.json").json()]}
    for secret in (ana.game.split("/")[2], ana.link("join")[-20:], ana.link("watch")[-20:]):
        assert secret not in reply.text
    assert ben.get("/everything.json").json() == {"format": 1, "games": []}
    open_file(ben, reply.content)
    other = {"name": "Other", "games": []}
    other["names"] = [{"name": "Ana", "counts_as": "Annie"}]
    open_file(ben, head | other)
    assert ben.get("/everything.json").content == reply.content


def with_rules(name, *phases):
    return {"format": 1, "saved_rules": [{"rules_name": name, "phases": phases}], "games": []}


def saved_rules(person):
    saved = person.get("/everything.json").json().get("saved_rules", [])
    return {rules["rules_name"]: rules["phases"] for rules in saved}


@on_both_databases
@pytest.mark.parametrize("name", ["Sunday", "S" * MAX_NAME_LENGTH])
def test_rules_whose_name_is_taken_get_a_number_once(app, ana, person, name):
    ben, second = person(), name[: MAX_NAME_LENGTH - 4] + " (2)"
    open_file(ana, with_rules(name, 1))
    open_file(ben, with_rules(name, 2))
    assert f"got a number: {second}." in text_of(open_file(ana, with_rules(name, 2)))
    for source, target in [(ana, ben), (ben, ana)] * 2:
        open_file(target, source.get("/everything.json").content)
    assert saved_rules(ana) == {name: [1], second: [2]}
    assert saved_rules(ben) == {name: [2], second: [1]}


@on_both_databases
@pytest.mark.parametrize("now", [{}, {"Sunday": [3]}, {"Monday": [1]}])
def test_rules_that_were_deleted_or_changed_stay_so_and_are_named(app, ana, now):
    open_file(ana, file := with_rules("Sunday", 1))
    with app.app_context():
        row, device = (
            db.session.scalar(select(ListRow)),
            db.session.scalar(select(MemberRow.device)),
        )
        for name, phases in now.items():
            save_rules(device, Variant(name=name, phases=tuple(phases)), row.id)
        if not now:
            delete_list(device, row.id)
        db.session.execute(update(ListRow).values(deleted_at=ListRow.deleted_at - 10**7))
        db.session.commit()
        save_rules(device, Variant(name="Later", phases=(4,)))
    page = open_file(ana, file)
    assert saved_rules(ana) == now | {"Later": [4]}
    link = re.search(r'(?s)were not added.*?href="(.*?)">Sunday', page.text)[1]
    assert "Sunday" in ana.read(html.unescape(link))


@on_both_databases
@pytest.mark.parametrize("erased", [False, True])
def test_a_removed_game_stays_removed_unless_its_own_file_is_opened(app, ana, person, erased):
    ana.start()
    file, own = ana.get("/everything.json").content, ana.get("game.json").content
    ana.post("delete")
    if erased:
        with app.app_context():
            db.session.execute(update(GameRow).values(deleted_at=1))
            assert erase_expired()
    link = book_link(sharer_of(person(), person))
    assert ("will be added" in ana.read(link)) != erased
    open_book(ana, link)
    assert "1 game that was removed here stays removed." in text_of(open_file(ana, file))
    assert ana.get("/everything.json").json()["games"] == []
    open_file(ana, own)
    assert "1 game was here already." in text_of(open_file(ana, file))


def names_in(person):
    return {each["name"] for each in person.get("/everything.json").json().get("names", ())}


@on_both_databases
@pytest.mark.parametrize("by_file", [False, True])
def test_another_books_merges_join_no_opponents_and_undo_no_separating(ana, person, by_file):
    ben = person()
    for number, names in enumerate(["Ana Ben", "Annie Benny", "Nan Cy", "Di Cyril"]):
        ben.add_from_paper(*names.split(), seed=str(number))
    for other, name in (("Annie", "Ana"), ("Nan", "Ana"), ("Benny", "Ben"), ("Cyril", "Cy")):
        ben.post("/records/merge", name=name, other=other)
    for number, names in enumerate(["Annie Nan", "Ben Cy", "Benny Di"]):
        ana.add_from_paper(*names.split(), seed=str(number))
    ana.post("/records/merge", name="Ben", other="Benny")
    ana.post("/records/separate", other="Benny")
    if by_file:
        open_file(ana, ben.get("/everything.json").content)
    else:
        open_book(ben, book_link(ana))
    assert names_in(ana) == {"annie", "cyril"}
    ana.post("/records/separate", other="Cyril")
    open_file(ana, ben.get("/everything.json").content)
    assert names_in(ana) == {"annie"}


def test_parts_add_up_and_a_bad_game_keeps_no_other_out(ana, monkeypatch):
    games = [{"format": 1, "players": ["Ana", f"B{n}"]} for n in range(120)]
    games[70]["hands"], games[71] = [{"Cy": {}}], 7
    so_far = ""
    for part in (games[:60], games[60:]):
        reply = open_file(ana, {"format": 1, "games": part}, headers=JSON, so_far=so_far)
        so_far = reply.json()["so_far"]
    said = text_of(ana.post("/open", so_far=so_far))
    assert "118 games were added." in said
    assert "games #71 (Ana, B70): hand 1: Cy is not one of the players." in said
    monkeypatch.setattr("scorekeeper.web.book.files.STEP_SECONDS", -1)
    pieces = [ana.get("/everything.json?after=0").json()]
    while pieces[-1]["done"] < pieces[-1]["total"]:
        pieces.append(ana.get(f"/everything.json?after={pieces[-1]['after']}").json())
    assert [piece["done"] for piece in pieces] == [50, 100, 118]
    assert "".join(piece["text"] for piece in pieces) == ana.get("/everything.json").text
