"""Where `hard` would have played a finished hand otherwise, from what each player could see."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.rules.cards import SKIP
from scorekeeper.rules.moves import Discard, Draw, Hit, Lay, Move, Undo
from scorekeeper.rules.seat_view import SeatView
from scorekeeper.rules.table import Table

from .hard import Turn, spare_cards
from .hints import Hint, Reason
from .reading import WEIGHTS

# On the scale of `worth_without`: about a tenth of the chance of making the phase.
_TOSS_UP = 0.1


class Mark(NamedTuple):
    after_moves: int
    player: int
    hint: Hint


def marks_in(
    table: Table, moves: Sequence[Move], players: Collection[int], stretch: range
) -> Iterator[Mark]:
    """For the moves in `stretch`, given the table as dealt.

    A turn has at most two, one for its draw and one for the rest. A play that was taken back
    has none.
    """
    standing, marked = _standing(moves), False
    for number, move in enumerate(moves[: stretch.stop]):
        player = table.turn
        after = table.play(player, move)
        judged = number in stretch and number in standing and not marked
        if judged and player is not None and player in players:
            hint = better_than(move, table.view(player), after.view(player))
            marked = hint is not None
            if hint:
                yield Mark(number, player, hint)
        if isinstance(move, Draw | Discard):
            marked = False
        table = after


def _standing(moves: Sequence[Move]) -> set[int]:
    standing: list[int] = []
    for number, move in enumerate(moves):
        if isinstance(move, Undo):
            standing.pop()
        else:
            standing.append(number)
    return set(standing)


def better_than(move: Move, view: SeatView, after: SeatView) -> Hint | None:
    """None if the move is as good as `hard`'s. `after` is read only for a lay-down or a hit."""
    turn = Turn(view, WEIGHTS)
    hint = turn.play() if view.has_drawn else turn.draw()
    if move == hint.move or (view.has_drawn and not after.hand):
        return None
    match move, hint.move:
        case Draw(), _:
            as_good = _either_pile(turn, move)
        case Lay() | Hit(), Lay() | Hit():
            as_good = _left_at_best(Turn(after, WEIGHTS)) <= _left_at_best(turn)
        case Discard() as thrown, Discard() as best:
            as_good = hint.reason is not Reason.LET_OUT and _as_good_to_throw(turn, thrown, best)
        case _:
            as_good = False
    return None if as_good else hint


def _either_pile(turn: Turn, move: Move) -> bool:
    """Whether a player a little more or less keen on discards would have chosen this one."""
    usual = turn.style
    for change in (-_TOSS_UP, _TOSS_UP):
        turn.style = usual._replace(keenness=usual.keenness + change)
        if turn.draw().move == move:
            return True
    return False


def _left_at_best(turn: Turn) -> int:
    """The last card can always be discarded, so one is as good as none."""
    hand = turn.view.hand
    return max(1, len(turn.finish(hand, turn.aim(hand)[0]).left))


def _as_good_to_throw(turn: Turn, thrown: Discard, best: Discard) -> bool:
    view, hand = turn.view, turn.view.hand
    if thrown.target is not None and best.target is not None:
        return turn.threat(view.seat(thrown.target)) == turn.threat(view.seat(best.target))
    if SKIP in (thrown.card, best.card):
        return False
    step, missing = turn.aim(hand)
    if not missing:
        finish = turn.finish(hand, step)
        # Of two cards with one number, the lay-down may have taken either.
        left = {card.number for card in finish.left}
        kept, lost = (turn.worth_keeping(each.card, finish) for each in (best, thrown))
        return thrown.card.number in left and lost <= kept + _TOSS_UP
    assert step is not None
    phase = turn.variant.phase(step)
    worth = turn.worth_without(hand, phase)
    close = turn.gain(thrown.card, worth) >= turn.gain(best.card, worth) - _TOSS_UP
    return close and thrown.card in spare_cards(hand, phase)
