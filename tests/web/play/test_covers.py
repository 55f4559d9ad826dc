"""A hand appears only after its own player asks, whenever the phone may be in other hands."""

from random import Random

import pytest

from scorekeeper.bots import LEVELS
from scorekeeper.games.core.game import load
from scorekeeper.games.digital import pacer
from scorekeeper.games.digital.hands import current_hand
from scorekeeper.games.phones.inviting import phones
from scorekeeper.rules.moves import Discard
from tests.support.books import move_to
from tests.support.databases import on_both_databases
from tests.support.decks import (
    address_of,
    cards_shown,
    deal_next,
    hand_of,
    let_time_pass,
    look,
    move,
    stacked,
    start_digital,
)
from tests.support.person import JSON
from tests.support.phones import guest_of, remove_newest
from tests.support.pocket import device_of


@pytest.fixture(autouse=True)
def deck(monkeypatch):
    deal_next(monkeypatch, *[stacked("R1", "B1 B1")] * 2)


def covered(person, name):
    """The page offers this player's cards, and nothing else tells of them."""
    told = [person.post(page, JSON, cards="B1 B1").json() for page in ("hint", "ways")]
    refused = all(reply == {"error": "It is not your turn."} for reply in told)
    return refused and not cards_shown(person) and f"Show {name}'s cards" in person.read("table")


@pytest.mark.parametrize("to", ["open", "easy"])
def test_giving_up_a_seat_does_not_show_the_other_hand_on_that_phone(ana, to):
    start_digital(ana, ("phone", "Ben"))
    ana.post("seats/0", to=to)
    assert covered(ana, "Ben")
    # A tap on the button that was there before.
    assert look(ana, 0).status_code == 409
    ana.post("rematch")
    ana.post("seats/0", to="easy")
    assert covered(ana, "Ben")
    look(ana, 1)
    assert len(cards_shown(ana)) == 10


def test_a_seat_moved_in_mid_turn_is_covered_and_its_timer_waits(app, ana, person):
    start_digital(ana, ("open", "Ben"), turn_seconds=30)
    ben = guest_of(ana, person)
    ben.post("sit/1")
    move(ana, "draw", "discard R1")
    move(ben, "draw")
    ana.post("seats/1", to="phone")
    let_time_pass(app, ana)
    assert (covered(ana, "Ben"), len(hand_of(app, ana).moves)) == (True, 3)
    look(ana, 1)
    assert len(cards_shown(ana)) == 11
    let_time_pass(app, ana)
    assert covered(ana, "Ana")


def test_undoing_a_shared_phones_removal_shows_neither_hand(ana, person):
    start_digital(ana, ("open", "Ben"), ("open", "Cy"), ("open", "Di"))
    pair = guest_of(ana, person)
    pair.post("sit/1")
    pair.post("sit/2")
    ana.post("seats/3", to="easy")
    phone = remove_newest(ana)
    ana.post("seats/1", to="easy")
    ana.post("invite/restore", phone=phone)
    assert covered(pair, "Cy")


@on_both_databases
def test_a_new_phone_is_asked_before_it_shows_the_hand_in_play(ana, person):
    start_digital(ana, ("phone", "Ben"))
    look(ana, 0)
    assert covered(move_to(person(), ana), "Ana")


def test_an_opened_file_shows_nobodys_hand_when_a_seat_is_handed_on(ana, person):
    start_digital(ana, ("phone", "Ben"))
    cy = person()
    cy.post("/open", files={"file": ("game.json", ana.get("game.json").content)})
    assert covered(cy, "Ana")
    cy.post("seats/0", to="open")
    assert covered(cy, "Ben")


@pytest.mark.parametrize("pages", [["seats"], ["seats/2"], ["end", "play-on"], ["hide", "hide"]])
def test_a_shared_phone_comes_back_covered_from_its_menu(ana, pages):
    start_digital(ana, ("phone", "Ben"), ("easy", "Cy"))
    look(ana, 0)
    for page in pages:
        ana.post(page, to="hard")
    assert covered(ana, "Ana")


def test_ones_own_phone_hides_until_asked_but_cannot_stop_the_timer(app, ana):
    start_digital(ana, ("easy", "Ben"), turn_seconds=30)
    ana.post("hide")
    let_time_pass(app, ana)
    assert (covered(ana, "Ana"), hand_of(app, ana).timeouts) == (True, 1)
    # The computer has moved since the button was drawn.
    ana.post("look", player=0, position="1.0")
    assert len(cards_shown(ana)) == hand_of(app, ana).table.seats[0].held


class Evening:
    """Three phones at a table of four, and whose cards each has been asked for.

    It knows only the rule. Asking lasts until the phone's seats change, it moves, or the cards are
    hidden; and on a shared phone, until the turn ends.
    """

    def __init__(self, app, person, rng):
        self.app, self.person, self.rng = app, person, rng
        host = person()
        start_digital(host, ("phone", "Ben"), ("open", "Cy"), ("open", "Di"), turn_seconds=30)
        self.phones = [host, guest_of(host, person), guest_of(host, person)]
        self.phones[1].post("sit/2")
        self.phones[2].post("sit/3")
        self.asked = {1: 2, 2: 3}
        self.read()

    def read(self):
        with self.app.app_context():
            self.game = load(address_of(self.phones[0]))
            self.hand = current_hand(self.game)
            places = {phone.device: phone.id for phone in phones(self.game)}
        self.ids = [places[device_of(phone)] for phone in self.phones]
        self.held = [self.game.seat_plan.held_by(place) for place in self.ids]

    def post(self, who, page, **fields):
        reply = self.phones[who].post(page, JSON, seen=self.game.seq, **fields)
        assert reply.status_code in (200, 403, 409, 422), page
        return reply.is_success

    def turns(self):
        return self.hand.number, sum(isinstance(move, Discard) for move in self.hand.moves)

    def step(self):
        rng, held, turns = self.rng, self.held, self.turns()
        who, player, asks = rng.randrange(3), rng.randrange(4), None
        turn = self.hand.table.turn
        action = rng.choice(ACTIONS)
        if action in ("look", "play") and rng.random() < 0.7:
            who = next((n for n, seats in enumerate(held) if turn in seats), who)
        match action:
            case "look":
                player = turn if turn in held[who] else rng.choice([player, *held[who]])
                done = self.post(who, "look", player=player, position=self.hand.position)
                asks = player if done else None
            case "play" if turn is None:
                self.post(who, "next-hand", position=self.hand.position, now=1)
            case "play" if self.asked.get(who) == turn:
                chosen = LEVELS["easy"](self.hand.table.view(turn), rng)
                assert self.post(who, "move", move=str(chosen), position=self.hand.position)
            case "wait":
                let_time_pass(self.app, self.phones[0])
            case "hide":
                self.post(who, "hide")
                self.asked.pop(who, None)
            case "give":
                self.post(0, f"seats/{player}", to=rng.choice(["phone", "free", "free", "easy"]))
            case "sit":
                free = [p for p, seat in enumerate(self.game.seat_plan.seats) if seat.open]
                player = rng.choice(free or [player])
                done = self.post(who, f"sit/{player}") and not held[who]
                asks = player if done else None
            case "remove" if who:
                self.post(0, "invite/remove", phone=self.ids[who])
                self.post(0, "invite/restore", phone=self.ids[who])
            case "new phone":
                self.phones[who] = move_to(self.person(), self.phones[who])
                self.phones[who].get("table")
                self.asked.pop(who, None)
        self.read()
        for n, seats in enumerate(self.held):
            if seats != held[n] or (len(seats) > 1 and self.turns() != turns):
                self.asked.pop(n, None)
        if asks is not None:
            self.asked[who] = asks
        return action, who if asks is not None else None

    def check(self, action, just_asked):
        for n, phone in enumerate(self.phones):
            shown, player = sorted(cards_shown(phone)), self.asked.get(n)
            cards = sorted(map(str, self.hand.table.view(player).hand))
            if self.hand.table.over:
                cards = []
            # A shared phone may be covered again early, but one's own never nags.
            may_cover = len(self.held[n]) > 1 and n != just_asked
            assert shown == cards or (may_cover and not shown), (action, n)
            if not shown and self.hand.table.turn in self.held[n]:
                assert not self.post(n, "hint"), (action, n)


ACTIONS = ["look", "play"] * 4 + ["wait", "give", "sit"] * 2 + ["hide", "remove", "new phone"]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_happens_a_phone_shows_only_the_hand_it_was_asked_for(
    app, person, monkeypatch, seed
):
    monkeypatch.setattr(pacer, "chance", Random(seed))
    evening = Evening(app, person, Random(seed))
    for _ in range(80):
        evening.check(*evening.step())
