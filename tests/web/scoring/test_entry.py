import pytest

from tests.support.person import attribute, hand_fields, text_of

OUT = {"points": "0", "made": "y"}


def test_a_tap_that_arrives_again_does_nothing_even_after_a_correction(ana):
    ana.start()
    ana.tap(1, {1: "x50"}, id="first")
    ana.tap(1, {1: "x60"}, expected={1: "x50"})
    assert ana.tap(1, {1: "x50"}, id="first").status_code == 200
    assert ana.seats()[1]["entry"] == "x60"


def test_an_unlikely_score_is_questioned_once_and_can_be_kept(ana):
    ana.start()
    reply = ana.tap(1, {1: "m7"}, sure=False, id="tap")
    assert reply.status_code == 409
    assert "cannot add up to 7" in reply.json()["error"]
    assert ana.seats()[1]["entry"] == ""
    assert ana.tap(1, {1: "m7"}, sure=True, id="tap").status_code == 200
    assert ana.seats()[1]["entry"] == "m7"


def test_a_second_player_going_out_is_questioned(ana):
    ana.start()
    ana.tap(1, {0: "m0"})
    assert "so did someone else" in ana.tap(1, {1: "m0"}, sure=False).json()["error"]


@pytest.mark.parametrize("code", ["x855", "x-5", "m7.5", "m", "15", "m5@3"])
def test_an_impossible_score_is_refused_even_when_sure(ana, code):
    ana.start()
    assert ana.tap(1, {1: code}).status_code == 422
    assert ana.seats()[1]["entry"] == ""


def test_the_plain_form_saves_a_hand(ana):
    ana.start()
    assert 'name="rows-1-points" type="text" value=""' in ana.get("hand/1?out=0").text
    assert "Hand 1 saved" in text_of(ana.post("hand/1", **hand_fields(OUT, {"points": " 85 "})))
    assert ana.rows()[1].startswith("Phase 1 Ben deals 2 sets of 3 85")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("", "blank does not count as 0"), ("-5", "negative"), ("855", "too many")],
)
def test_the_plain_form_refuses_bad_points_and_keeps_the_rest(ana, typed, reason):
    ana.start("Ana", "Ben", "Cy")
    reply = ana.post("hand/1", **hand_fields(OUT, {"points": typed}, {"points": "65"}))
    assert (reply.status_code, reason in text_of(reply)) == (422, True)
    assert 'value="65"' in reply.text
    assert [seat["entry"] for seat in ana.seats()] == ["", "", ""]


def test_the_plain_form_questions_once_and_again_for_a_different_slip(ana):
    ana.start()
    reply = ana.post("hand/1", **hand_fields(OUT, {"points": "7"}))
    assert "cannot add up to 7" in text_of(reply)
    asked = attribute(reply, 'name="questioned" type="hidden" value')
    assert (
        ana.post("hand/1", **hand_fields(OUT, {"points": "8"}, questioned=asked)).status_code == 422
    )
    assert (
        ana.post("hand/1", **hand_fields(OUT, {"points": "7"}, questioned=asked)).status_code == 200
    )


def test_the_plain_form_shows_what_another_phone_entered_first(ana):
    ana.start()
    ana.tap(1, {1: "m15"})
    reply = ana.post("hand/1", **hand_fields(OUT, {"points": "85"}))
    assert "entered this for Ben: made the phase, 15 points" in text_of(reply)
    assert 'name="rows-1-expected" type="hidden" value="m15"' in reply.text
