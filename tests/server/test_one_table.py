"""A table's updates are made together and share cached parts. Each is still its phone's own."""

import json
from contextlib import ExitStack

from tests.support.person import JSON, STREAM, Person
from tests.support.phones import guest_of, remove_newest


def updates(stream):
    for line in stream.iter_lines():
        assert line != "event: heartbeat", "An update never came"
        if line:
            yield json.loads(line.removeprefix("data: "))


def test_each_phone_keeps_its_language_and_role_and_a_removed_one_is_cut_off(server):
    with ExitStack() as stack:

        def person(**options):
            return stack.enter_context(Person(server.url, **options))

        ana, tv = person(), person(headers={"Accept-Language": "de-AT, en"})
        ana.start("Ana", "Ben", "Cy")
        tv.get(ana.link("watch"))
        ben = guest_of(ana, person, player=1)
        phones = ana, tv, ben
        streams = [
            updates(stack.enter_context(p.http.stream("GET", p.game, headers=STREAM)))
            for p in phones
        ]

        def shown():
            pages = [next(stream) for stream in streams]
            assert pages == [p.get(headers=JSON).json() for p in phones]
            return pages

        shown()
        ana.tap(1, {0: "m0"})
        anas, tvs, bens = shown()
        assert "is waiting for Ben and Cy." in anas
        assert "is waiting for Ben and Cy." in bens
        assert "Ben und Cy" in tvs
        assert "data-sheet" not in tvs
        assert ("Undo" in anas, "Undo" in bens) == (True, False)
        assert ("My points" in anas, "My points" in bens) == (False, True)
        ben.tap(1, {1: "x50"})
        assert "is waiting for Cy." in shown()[0]
        ana.post("undo", hand=1)
        assert "is waiting for Ana and Cy." in shown()[2]

        remove_newest(ana)
        assert list(streams[2]) == []
        assert "data-sheet" in next(streams[0])
