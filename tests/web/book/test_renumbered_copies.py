"""A file's copy whose hands have other numbers than the book's."""

import re

from tests.support.files import open_file
from tests.support.person import attribute


def copy_of(ana, ben):
    ana.start()
    ana.score("m0 x50", "x60 m0")
    open_file(ben, ana.get("game.json").content)
    return ben


def points(person):
    return [hand["Ben"]["points"] for hand in person.get("game.json").json()["hands"]]


def test_an_entry_that_waited_is_asked_about(ana, person):
    ben, seen = copy_of(ana, person()), int(attribute(ana.get("more"), "data-seq"))
    ben.post("hand/1", delete=1)
    ben.score("m0 x75")
    open_file(ana, ben.get("game.json").content)
    assert "the numbers have moved" in ana.tap(3, {0: "m0", 1: "x75"}, seen=seen).text
    assert points(ana) == [0, 75]


def test_a_deleted_hand_that_a_file_brought_back_is_not_put_back_again(ana, person):
    ben = copy_of(ana, person())
    deleted = re.search(r'name="event" value="(\d+)"', ana.post("hand/2", delete=1).text)[1]
    ben.score("m0 x75")
    open_file(ana, ben.get("game.json").content)
    ana.post("copy", keep="file")
    assert ana.post("undo", event=deleted).status_code == 409
    assert points(ana) == [50, 0, 75]
