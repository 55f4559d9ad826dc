"""Names with characters that are drawn as nothing."""

import json
import unicodedata

import pytest

from scorekeeper.rules.names import MAX_TYPED
from tests.support.person import text_of

UNSEEN = ["\u200d", "\xad", "\u2800", "\u3164", "\ufe0f", "\U000e0041", "\u200c \u115f"]


@pytest.mark.parametrize("unseen", UNSEEN, ids=ascii)
def test_a_new_name_must_be_seen_and_differ_in_what_is_seen(ana, unseen):
    for name, refusal in ((unseen, "needs a name"), (f"A{unseen[0]}na{unseen}", "Two players")):
        assert refusal in text_of(ana.start("Ana", name))
        assert refusal in text_of(
            ana.post(
                "/play",
                your_name="Ana",
                **{"opponents-0-holder": "easy", "opponents-0-called": name},
            )
        )
        ana.start()
        assert refusal in text_of(ana.post("players/1", new_name=name))
        assert refusal in text_of(ana.post("players", name=name, points=0))


def test_joiners_stay_in_names_that_need_them(ana):
    names = ["👩\u200d👧", "نیک\u200cبخت", "❤\ufe0f"]
    ana.start(*names)
    assert [seat["name"] for seat in ana.seats()] == names


def test_a_stored_game_with_such_names_opens_and_goes_on(ana):
    file = {"format": 1, "players": ["Ana", "Ana\xad", "\u2800"]}
    ana.post("/open", files={"file": ("game.json", json.dumps(file).encode())})
    ana.score("m0 x50 x60")
    assert "is now called Ben" in text_of(ana.post("players/1", new_name="Ben"))
    assert text_of(ana.post("rematch")).startswith("Hand 1")


def test_a_long_row_of_accents_is_refused_without_being_sorted(ana, monkeypatch):
    accents, lengths, normalize = "a" + "\u0301" * 3000 + "\u0316" * 3000, [], unicodedata.normalize

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    assert "at most 40 characters" in text_of(ana.start("Ana", accents))
    assert ana.post("/join", code=accents).is_client_error
    ana.start()
    assert "is not a number" in text_of(ana.post("players", name="Cy", points=accents))
    assert max(lengths) <= MAX_TYPED
