import re

import pytest
from playwright.sync_api import expect

from tests.support.past_games import give
from tests.support.phones import tv_code_of
from tests.support.screens import TV, heading, open_as, scrolls, total
from tests.support.sheets import sheet_of

LONG = [f"Great-Grandmother Wilhelmina {number}" for number in range(12)]

NOTE_MOTION = """() => {
  window.moved = [];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, timing) {
    moved.push(`${this.id} ${Object.keys(frames)}`);
    return animate.call(this, frames, timing);
  };
}"""


def test_a_tv_joins_by_its_keys_alone_and_tokens_move_unless_motion_is_reduced(host, phone):
    host.start()
    tv = phone(**TV)
    tv.goto("/tv")
    expect(tv.get_by_label("TV code")).to_be_focused()
    tv.keyboard.type(tv_code_of(host) + "\n")
    expect(heading(tv, "Hand 1")).to_be_visible()
    tv.wait_for_load_state()
    tv.evaluate(NOTE_MOTION)
    tv.emulate_media(reduced_motion="no-preference")
    host.score("x50 m0")
    expect(total(tv, "Ana")).to_have_text("50")
    moved = set(tv.evaluate("moved.splice(0)"))
    assert {"pawn-1 transform", "lane-0 transform", "lane-1 transform"} <= moved
    assert "pawn-0 transform" not in moved
    tv.emulate_media(reduced_motion="reduce")
    host.score("x50 m0")
    expect(total(tv, "Ana")).to_have_text("100")
    assert tv.evaluate("moved") == []


def test_a_tv_never_scrolls(app, host, phone):
    tv, close = phone(**TV, locale="de"), "m0" + " m5" * 11
    for sheet in (
        sheet_of(close, names=LONG, phases=2, move_on_after=2),
        sheet_of(names=LONG, phases=(1, 2, 3) * 10, advance="any_order"),
        sheet_of("m0 " * 12, names=LONG, phases=1, count_points=False),
        sheet_of(close, names=LONG, phases=1),
        sheet_of("m0 m5" + " x50" * 4, names=LONG[:6], phases=2),
    ):
        give(app, host, sheet)
        open_as(host, tv, "tv")
        assert scrolls(tv) == [False, False]


@pytest.mark.parametrize("change", ["played on", "deleted"])
def test_it_comes_back_from_a_dropped_rematch_and_returns_if_that_is_taken_up(host, phone, change):
    host.start()
    host.score("m0 x50")
    old, tv = host.game, phone(**TV)
    tv.clock.install()
    open_as(host, tv, "tv")
    host.post("rematch")
    new = host.game
    expect(tv).to_have_url(re.compile(new))
    expect(heading(tv, "Hand 1")).to_be_visible()
    tv.wait_for_load_state()
    if change == "deleted":
        host.post("delete")
    else:
        host.get(old)
        host.score("m0 x60")
        tv.clock.run_for(5000)
    expect(tv).to_have_url(old + "tv")
    expect(total(tv, "Ben")).to_have_text("50" if change == "deleted" else "110")
    # Nothing then happens in the game that it shows.
    tv.wait_for_load_state()
    if change == "deleted":
        host.post("/history/restore", game=new.split("/")[2])
    else:
        host.get(new)
        host.score("m0 x70")
    tv.clock.run_for(5000)
    expect(tv).to_have_url(re.compile(new))
