"""Looking back at a hand with the hard player."""

import re

from scorekeeper.bots import review
from scorekeeper.games.digital import looking_back
from tests.support.decks import deal_next, move, play_hand, stacked, start_digital
from tests.support.person import text_of


def badly_begun(app, ana, monkeypatch):
    deal_next(
        monkeypatch, stacked("R5 B5 R7 B7 R12 B12 G1 G2 G3 G9", "", turned_up="W", draws="Y10")
    )
    start_digital(ana, ("phone", "Ben"))
    move(ana, "draw", "discard R5")


def step(ana, page, label):
    link = re.search(rf'href="([^"]+)">{label}', page.text)
    return link and ana.get(f"hands/1/marks{link[1]}")


def test_marks_say_what_and_why_and_lead_from_one_to_the_next(app, ana, monkeypatch):
    badly_begun(app, ana, monkeypatch)
    assert ana.get("hands/1/marks").status_code == 404
    play_hand(app, ana)
    first = ana.get("hands/1/marks")
    assert "Ana drew. The hard player: Take the discard. A Wild fits anywhere." in text_of(first)
    assert not step(ana, first, "Previous mark")
    second = step(ana, first, "Next mark")
    assert re.search(
        r"Mark 2 of \d+ Ana discarded red 5. The hard player: Discard", text_of(second)
    )
    assert len(re.findall(r'class="face \w+ hinted"', second.text)) == 1
    assert text_of(step(ana, second, "Previous mark")) == text_of(first)


def test_one_request_judges_one_stretch_and_only_when_asked(app, ana, monkeypatch):
    badly_begun(app, ana, monkeypatch)
    play_hand(app, ana)

    def every_mark():
        page, found = ana.get("hands/1/marks"), []
        while page:
            found += re.findall(r"(Move \d+) of.*The hard player:", text_of(page))
            page = step(ana, page, "Next mark")
        return found

    whole, judged, judge = every_mark(), [], review.better_than
    monkeypatch.setattr(looking_back, "STRETCH", 6)
    monkeypatch.setattr(review, "better_than", lambda *move: judged.append(1) or judge(*move))
    ana.get("hands/1")
    assert not judged
    assert "These marks are for moves 1 to 6." in ana.read("hands/1/marks")
    assert 0 < len(judged) <= 6
    assert every_mark() == whole
