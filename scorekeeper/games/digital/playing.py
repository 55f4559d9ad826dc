"""What people do in a digital game."""

from dataclasses import replace

from scorekeeper.rules.digital import out_of_hands
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.moves import Discard, Move
from scorekeeper.rules.seat_view import SeatView
from scorekeeper.rules.sheet import MAX_HANDS, Sheet, edits
from scorekeeper.rules.standings import Status

from ..core.errors import changed_meanwhile
from ..core.game import Game, Phone
from .dealer import Dealer, dealing
from .hands import DealtHand, Happening

# With only computers seated, nobody taps for the next hand.
SUMMARY_SECONDS = 6


def player_at(game: Game, phone: Phone, hand: DealtHand) -> int | None:
    """The one player whose cards this phone may show now, or be asked for."""
    held = game.held_by(phone.id)
    players = [seat.player for seat in hand.table.seats] if len(held) == 1 else [hand.table.turn]
    return next((player for player in held if player in players), None)


def view_for(game: Game, phone: Phone, hand: DealtHand) -> SeatView:
    player = player_at(game, phone, hand)
    shown = game.seat_plan and player is not None and hand.shows(game.seat_plan, player)
    return hand.table.view(player if shown else None)


def make_move(game: Game, phone: Phone, command: str, position: str, move: Move) -> None:
    with dealing(game.address, command) as dealer:
        if not dealer.writer.repeated:
            _require_turn(dealer, phone, position)
            dealer.play(move, by_hand=True)
            dealer.schedule(turn_goes_on=not isinstance(move, Discard))


def look(game: Game, phone: Phone, position: str, player: int | None) -> None:
    """The request names the player, since the seats may have changed under its button."""
    with dealing(game.address) as dealer:
        hand = dealer.hand_in_play()
        if player is None or player != player_at(dealer.writer.game, phone, hand):
            raise changed_meanwhile()
        if hand.shows(dealer.seat_plan, player):
            return
        dealer.writer.seat(dealer.seat_plan.uncovering(player))
        if dealer.seat_plan.shared(player):
            _require_turn(dealer, phone, position)
            if not hand.looking:
                dealer.record(Happening.LOOK)
            dealer.schedule(turn_goes_on=True)


def hide(game: Game, phone: Phone) -> None:
    """A turn timer runs on."""
    with dealing(game.address) as dealer:
        dealer.writer.seat(dealer.seat_plan.covering({phone.id}))


def _require_turn(dealer: Dealer, phone: Phone, position: str) -> None:
    hand = dealer.hand_in_play()
    if hand.table.turn not in dealer.seat_plan.held_by(phone.id):
        raise RuleError("It is not your turn.")
    if hand.position != position:
        raise changed_meanwhile()


def ask_for_next_hand(game: Game, phone: Phone, position: str, now: bool) -> None:
    """It is dealt once every phone has asked, or when one will wait no longer."""
    with dealing(game.address) as dealer:
        hand = dealer.hand_in_play()
        if not dealer.seat_plan.held_by(phone.id):
            raise RuleError("Take a seat first.")
        if hand.position != position or not hand.table.over:
            return
        if now:
            dealer.deal()
        elif phone.id in hand.ready:
            return
        else:
            dealer.record(Happening.READY, phone=phone.id)
        dealer.schedule()


def watch(game: Game) -> None:
    """Somebody is looking at the game. Computers alone wait for that after every hand.

    A page that is following along looks again at each change, so it keeps them playing.
    """
    if _waits_for_a_watcher(game):
        with dealing(game.address) as dealer:
            if _waits_for_a_watcher(dealer.writer.game):
                dealer.act_in(SUMMARY_SECONDS)


def _waits_for_a_watcher(game: Game) -> bool:
    idle = game.seat_plan is not None and game.seat_plan.only_computers and game.due_at is None
    return idle and game.standings.status is not Status.FINISHED


def restart_timer(game: Game) -> None:
    with dealing(game.address) as dealer:
        hand = dealer.hand_in_play()
        if hand.table.turn is not None and hand.deserted(dealer.seat_plan):
            dealer.record(Happening.NOTE, player=hand.table.turn, what="timer")
            dealer.schedule(turn_goes_on=True)


def hand_over(
    dealer: Dealer, player: int, phone: int | None = None, level: str | None = None
) -> None:
    dealer.cover_shared_phone()
    seat_plan = dealer.seat_plan.given(player, phone, level)
    if seat_plan == dealer.seat_plan:
        return
    hand, scored = dealer.hand, dealer.writer.game.sheet.hands
    # Until a seat's first move, the game is that of whoever has it.
    if hand is None or not (scored or hand.table.view().turns_begun(player)):
        others = seat_plan.computers - {player}
        seat_plan = seat_plan.with_computers(others | {player} if level else others)
    dealer.writer.seat(seat_plan)
    dealer.record(Happening.NOTE, player=player, what=level or ("phone" if phone else "open"))
    dealer.schedule(turn_goes_on=hand is None or hand.table.turn != player)


def change_settings(game: Game, hints: bool, turn_seconds: int, pace: float) -> None:
    with dealing(game.address) as dealer:
        dealer.writer.seat(
            replace(dealer.seat_plan, hints=hints, turn_seconds=turn_seconds, pace=pace)
        )
        dealer.cover_shared_phone()
        dealer.schedule()


def play_on(sheet: Sheet) -> Sheet:
    """Refused where the dealer would only end the game again."""
    reopened = edits.play_on(sheet)
    if out_of_hands(reopened):
        raise RuleError("A game has at most %(most)s hands.", most=MAX_HANDS)
    return reopened


def resume(address: str) -> None:
    """Deal a new game's first hand, or set a game that had been ended going again."""
    with dealing(address) as dealer:
        if dealer.writer.game.digital:
            dealer.cover_shared_phone()
            dealer.schedule()
