"""Every screen of the app, in tours that set the scene and then show it to a `walk`.

A walk can `open` pages as a person, `tap` its way on, `upload` a file and go `offline`.
It looks at each screen that it comes to.
"""

import json

from tests.support.books import book_link
from tests.support.decks import deal_next, move, play_hand, stacked, start_digital
from tests.support.person import Person
from tests.support.spreadsheets import ROWS, as_text

NAMES = ("Ana", "Ben", "Christopher", "Christina", "Urgroßmutter Maximiliana", "Di")
TWELVE = (*NAMES, "Abuela María", "Bartholomew", "Jo", "Wilhelmina", "Tomás", "Grandma Jo")


def board(walk, ana):
    ana.start(*NAMES, variant="own:1;2")
    ana.score("m0 m5 x145 m5 x50 s")
    walk.open(ana, "/", "sheet", "tv", "more", "invite", "")
    ana.score("m5 m0 x50 x50 x50 x50")
    walk.open(ana, "")
    ana.post("tie-break", winner=1)
    walk.open(ana, "")


def first_visit(walk, ana):
    walk.open(ana, "/", "/join", "/tv", "/nowhere", "/offline", "/history", "/records", "/new")
    walk.tap("[value=chosen]")
    walk.send(".finish button", "a refused set-up")
    walk.open(ana, "/")
    walk.tap("#open-look")


def keys(walk, ana):
    ana.start(*NAMES, advance="any_order")
    walk.open(ana, "")
    walk.tap("[data-row]", "[data-made-step]", "[data-show=count]", "[data-card]")
    walk.tap("[data-verdict=x]", "#pad-change", "#pad-back", "[data-show=other]", "#pad-close")
    walk.offline()
    walk.tap("#continue", "[data-code=x85]", "#pad-close", "#waiting-review")


def corrections(walk, ana):
    ana.start(*NAMES[2:], out_bonus=10)
    ana.score("m0 m5 x145 x50", "x50 m0 x60 -")
    walk.open(ana, "", "changes", "rules", "hand/2", "players", "adjust/1", "name")
    ana.start(*NAMES)
    walk.open(ana, "")
    walk.tap("[data-row]")


def other_companies(walk, ana):
    ana.start(*NAMES[3:5])
    walk.open(ana, "")
    ana.start(*TWELVE)
    ana.score("m0" + " x145" * 11, "m5 m0" + " m15" * 10)
    walk.open(ana, "", "sheet", "tv")
    with Person(walk.app) as guest, Person(walk.app) as watcher:
        guest.get(ana.link("join"))
        watcher.get(ana.link("watch"))
        walk.open(guest, "", "more")
        walk.open(watcher, "")
        guest.start()
        walk.open(guest, book_link(ana).removeprefix("http://table.test"))


def rules(walk, ana):
    ana.start(*NAMES)
    walk.open(ana, "phases", "check", "/check", "/phases", "/phases/card", "/blank-sheet")
    walk.open(ana, "/phases/one?phase=color+run+10", "/phases/answers?q=joker")
    walk.open(ana, "/lists", "/list?phases=set+6;color+run+4", "/lists/edit")


def past_games(walk, ana):
    ana.start()
    ana.post("delete")
    for winner in ("m0 m5", "m5 m0"):
        ana.start(*reversed(NAMES[1:]), variant="first", count=2)
        ana.score("m5 m0 x145 x50 m15", f"{winner} x50 m5 x120")
    walk.open(ana, "", "story", "print", "tv", "/", "/history", "/history/removed", "/book")
    walk.open(ana, "/records", f"/records/player?name={NAMES[4]}", "/paper")
    ana.add_from_paper("Christopher 210 10", "Christina 95", "Maximiliana")
    walk.open(ana, "", "paper")


def files(walk, ana):
    ana.start(*NAMES[2:4])
    ana.score("m0 x50")
    everything = ana.get("/everything.json").json()
    everything["games"][0] |= {"phases": [2, 4, 6]}
    walk.open(ana, "/open", "/spreadsheet")
    walk.upload(ana, "/open", json.dumps(everything))
    walk.open(ana, "/open/copies")
    walk.upload(ana, "/spreadsheet", as_text([*ROWS, ["Easter", 5, 5, 5]]))
    walk.upload(ana, "/spreadsheet", as_text(ROWS[:2], ";", "%d.%m.%y"))


def digital_table(walk, ana):
    deal_next(walk.monkeypatch, stacked("R3 B3 Y3 G8 R8 W W G3 Y7 S", "", "", draws="R10"))
    walk.open(ana, "/play")
    start_digital(ana, ("open", NAMES[4]), ("phone", NAMES[2]))
    walk.open(ana, "table")
    ana.post("seats/1", to="phone")
    walk.open(ana, "table")
    walk.tap(".cover button", "#draw-pile", "#hint")
    move(ana, "lay 0 R3 B3 Y3 / G8 R8 W")
    walk.open(ana, "table")
    walk.tap("#card-W-1", "#act")
    walk.open(ana, "tv")
    play_hand(walk.app, ana)
    walk.open(ana, "table", "", "seats", "seat", "hands", "hands/1?move=9")


def fixed_deals(walk, ana):
    ana.post("/learn")
    walk.open(ana, "table", "/daily")
    ana.post("/daily", your_name=NAMES[2], today="2025-03-09")
    play_hand(walk.app, ana)
    walk.open(ana, "table", "/daily")


TOURS = (board, first_visit, keys, corrections, other_companies, rules, past_games, files)
TOURS += (digital_table, fixed_deals)
