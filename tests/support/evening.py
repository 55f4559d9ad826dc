"""An evening of real cards, scored on several bad phones by people who always tell the truth.

They use only what the screens show, and never notice the hand's number unless they are asked.
"""

import re
import sys
import time
from pathlib import Path

from tests.support.screens import MADE, MISSED, join_as, start_game
from tests.support.servers import Server

NAMES = ("Ana", "Ben", "Cy", "Di", "Eli")
HAND_SECONDS = 300

# The server's clock jumps ahead by the number in a file, so that a hand can take minutes.
_SERVER = """
import pathlib, sys, time
from scorekeeper.cli import main
now, ahead = time.time, pathlib.Path(sys.argv.pop(1))
time.time = lambda: now() + int(ahead.read_text())
main()
"""

_PHONE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


class Clock:
    def __init__(self, folder):
        self.file = folder / "ahead"
        self.set(0)

    def set(self, ahead):
        draft = self.file.with_suffix(".new")
        draft.write_text(str(ahead))
        draft.replace(self.file)

    def server(self, database_url):
        return Server(database_url, command=(sys.executable, "-c", _SERVER, str(self.file)))


class Player:
    def __init__(self, name, page, seed):
        self.name, self.page, self.online = name, page, True
        page.add_init_script(f"({_PHONE})({seed})")

    def screen(self):
        return self.page.evaluate("person.look()")

    def tap(self, name, group=None):
        return self.page.evaluate("what => person.tap(what)", [name, group])

    def connect(self, online):
        self.online = online
        self.page.context.set_offline(not online)

    def answer_questions(self):
        """Returns the screen once it asks nothing of an entry that is waiting."""
        while (screen := self.screen())["box"] == "review" or (
            screen["asked"] and screen["box"] == "board" and self.tap("^Review$")
        ):
            asked = screen["asked"] or {"hand": 0, "meant": 0}
            right = asked["hand"] == asked["meant"]
            answers = ("Use mine", "Keep it") if right else ("Keep theirs", "Discard it")
            for name in (f"Hand {asked['meant']}", *answers, "Later"):
                if self.tap(f"^{name}$"):
                    break
            if name == "Later":
                return self.screen()
        return screen

    def enter(self, hand, truth, names, *ways_in):
        """Take the first way into the keys that the board offers, and enter these names."""
        for _ in range(50):
            self.answer_questions()
            if way := next((way for way in ways_in if self.tap(way)), None):
                break
        assert way, f"{self.name} cannot enter hand {hand}: {self.screen()}"
        names = [name for name in names if way != f"^{name} went out$"]
        # They stop when the keys do, since whoever the keys skip has been entered.
        while (screen := self.answer_questions())["box"] == "pad":
            asked = re.fullmatch("(.+)'s points", screen["title"])
            if not asked:
                self.tap(f"^Hand {hand}$") or self.tap("^A later hand$")
            elif asked[1] in names or self.name != NAMES[0]:
                if self.key(truth[asked[1]]):
                    names = [name for name in names if name != asked[1]]
            else:
                self.tap(f"^{names[0]} " if names else "^Close$")

    def key(self, entry):
        if not entry["points"]:
            return self.tap("^Went out$")
        return self.tap(f"^{entry['points']}$", MADE if entry["made"] else MISSED)


def deal(rng, names):
    """Few values, so that two hands often agree by chance."""
    out = rng.choice(names)
    held = {name: 0 if name == out else rng.choice((5, 15, 60, 90)) for name in names}
    return {name: {"points": points, "made": points < 50} for name, points in held.items()}


def play_evening(rng, phone, server, clock, hands=6):
    """Returns the hands as they were played, and as they stand in the game's file."""
    names = NAMES[: rng.randint(3, 5)]
    host, *guests = table = [Player(n, phone(server), rng.randint(1, 2**30)) for n in names]
    start_game(host.page, names)
    for guest in guests:
        join_as(lambda page=guest.page: page, host.page, guest.name)
    own_share = rng.choice((0.4, 0.7, 1))
    played = [deal(rng, names) for _ in range(hands)]
    for hand, truth in enumerate(played, 1):
        clock.set(hand * HAND_SECONDS)
        for player in table:
            state = {"ahead": hand * HAND_SECONDS, "played": hand, "flaky": 1}
            player.page.evaluate("state => { Object.assign(localStorage, state) }", state)
        keen = [guest for guest in guests if rng.random() < own_share]
        by_host = [p.name for p in table if p not in keen or rng.random() < 0.35]
        for player in rng.sample([host, *keen], len(keen) + 1):
            _mishap(rng, rng.choice(table))
            out = next(name for name in names if not truth[name]["points"])
            if player is host:
                player.enter(hand, truth, by_host, f"^{out} went out$", f"^{host.name}'s points")
            else:
                own_row = [f"^{out} went out$"] * (out == player.name)
                player.enter(hand, truth, [player.name], *own_row, "^My points")
            player.page.wait_for_timeout(rng.choice((0, 0, 50, 300)))
    _pack_up(table, played)
    file = host.page.evaluate("fetch('game.json').then((reply) => reply.json())")
    return played, file.get("hands")


def _mishap(rng, player):
    if rng.random() < (0.25 if player.online else 0.4):
        player.connect(not player.online)
    elif player.online and rng.random() < 0.3:
        player.page.reload()


def _pack_up(table, played):
    """Every phone comes back, and the host enters whatever the board still says it waits for."""
    for player in table:
        player.connect(True)
        player.page.evaluate("localStorage.removeItem('flaky')")
    host, deadline, before, still = table[0], time.monotonic() + 60, None, 0
    while time.monotonic() < deadline:
        screens = [player.answer_questions() for player in table]
        sheet = host.page.evaluate("fetch('game.json').then((reply) => reply.json())")
        hands = sheet.get("hands", [])
        waiting = [screen["waiting"] for screen in screens]
        hand = sum(len(entries) == len(table) for entries in hands) + 1
        if hand > len(played) and not any(waiting):
            return
        still, before = still + 1 if (sheet, waiting) == before else 0, (sheet, waiting)
        if still > 20 and hand <= len(played):
            entered = hands[hand - 1] if hand <= len(hands) else {}
            host.page.evaluate("hand => { localStorage.played = hand }", hand)
            missing = [name for name in played[hand - 1] if name not in entered]
            host.enter(hand, played[hand - 1], missing, "^Continue$", "'s points")
            still = 0
        host.page.wait_for_timeout(200)
