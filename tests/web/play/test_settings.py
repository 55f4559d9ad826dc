"""The host's settings for a digital game."""

import re


def shown(page):
    return re.findall(r'<option selected value="([^"]+)">([^<]+)', page.text)


def test_a_files_own_timer_and_speed_are_offered_and_outlast_a_save(ana):
    file = '{"format": 1, "players": ["Ana", "Ben"], "digital": {"turn_seconds": 45, "pace": 2.5}}'
    ana.post("/open", files={"file": ("game.json", file)})
    assert shown(ana.get("seats")) == [("2.5", "A move every 2.5 s"), ("45", "45 s")]
    ana.post("seats", pace="2.5", turn_seconds="45", no_hints="y")
    digital = ana.get("game.json").json()["digital"]
    assert (digital["pace"], digital["turn_seconds"], digital["hints"]) == (2.5, 45, False)
    assert ana.post("seats", pace="2.5", turn_seconds="46").status_code == 422
    ana.post("seats", pace="0.1", turn_seconds="30")
    page = ana.get("seats")
    assert shown(page) == [("0.1", "Fast"), ("30", "30 seconds")]
    assert page.text.count("<option") == 7
