"""Phases, totals, ranks, dealer and winner, computed from the score sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from .entries import SAT_OUT
from .sheet import Adjustment, Entry, PaperResult, Player, Sheet
from .sheet.rotation import dealer_of, dealt_in, next_seat


class Status(StrEnum):
    PLAYING = "playing"
    TIE_BREAK = "tie_break"
    FINISHED = "finished"


class Line(NamedTuple):
    """One cell of the paper grid: the phase played, what it cost, and where that left them."""

    entry: Entry
    step: int | None
    points: int
    total: int
    completed: int
    # They missed the phase, and move on all the same under `move_on_after`.
    let_through: bool = False


class Adjusted(NamedTuple):
    """An adjustment that counts, and where it left its player."""

    adjustment: Adjustment
    total: int
    completed: int


@dataclass(frozen=True, slots=True)
class Standing:
    """`step` is the phase being played: None past the last one, and under `any_order`."""

    player: int
    name: str
    rank: int
    points: int
    completed: int
    step: int | None
    needs: tuple[int, ...]
    in_game: bool
    left: bool
    # How many hands running they have missed this phase, where `move_on_after` counts that.
    misses: int = 0


@dataclass(frozen=True, slots=True)
class Standings:
    """`tied` are those due a tie-break, or those who share the lead of a game ended early."""

    status: Status
    players: tuple[Standing, ...]
    lines: tuple[Mapping[int, Line], ...]
    winner: int | None = None
    tied: tuple[int, ...] = ()
    dealer: int | None = None
    starter: int | None = None
    by_tie_break: bool = False
    ended_early: bool = False
    # By the hand that they come before, and then by player.
    adjusted: Mapping[int, Mapping[int, Adjusted]] = field(default_factory=dict)

    @property
    def hands_counted(self) -> int:
        return len(self.lines)

    def of(self, player: int) -> Standing:
        return next(standing for standing in self.players if standing.player == player)


@dataclass(slots=True)
class _Progress:
    points: int
    completed: int
    needs: list[int]
    misses: int = 0


class _Tally(NamedTuple):
    """A game as one of its hands begins, with what was agreed before that hand counted in."""

    progress: list[_Progress]
    lines: list[Mapping[int, Line]]
    adjusted: dict[int, Mapping[int, Adjusted]]
    dealer: int


class _Place(NamedTuple):
    """What players are ranked by, in this order. Less is better."""

    out_of_game: bool
    behind: int
    points: int
    # Of the players who are level on the rest, all but the one who took the tie-break.
    lost_tie_break: bool = False


def standings(sheet: Sheet) -> Standings:
    found = sheet.kept_standings or (
        _from_paper(sheet, sheet.paper) if sheet.paper else _standings(sheet, _at_the_start(sheet))
    )
    object.__setattr__(sheet, "kept_standings", found)
    return found


def carry_on(before: Sheet, after: Sheet, hand: int) -> None:
    """For sheets that differ in this hand's entries alone: spare `after` the hands already counted.

    Standings hold where everyone was as the open hand began, so only that hand can go on from them.
    """
    earlier = before.kept_standings
    if earlier and earlier.status is Status.PLAYING and hand == before.open_hand <= after.open_hand:
        object.__setattr__(after, "kept_standings", _standings(after, _resumed(earlier)))


def _from_paper(sheet: Sheet, paper: PaperResult) -> Standings:
    """What is not known counts as 0 here, so whoever shows a figure asks `paper` first.

    After the winner, last phases rank the rest if all of theirs are known, and then totals do.
    """
    variant = sheet.variant
    rest = [paper.last_steps[player] for player in sheet.seats if player != paper.winner]
    by_phases = None not in rest
    order = [
        (p != paper.winner, variant.advance.behind(by_phases * (step or 0)), t is None, t or 0)
        for p, (t, step) in enumerate(zip(paper.totals, paper.last_steps, strict=True))
    ]
    players = []
    for player in sheet.seats:
        step = paper.last_steps[player]
        through = player == paper.winner and step == variant.steps[-1]
        players.append(
            Standing(
                player,
                sheet.players[player].name,
                rank=1 + sum(other < order[player] for other in order),
                points=paper.totals[player] or 0,
                completed=(step or 0) + through,
                step=None if through else step,
                needs=(),
                in_game=True,
                left=False,
            )
        )
    return Standings(Status.FINISHED, tuple(players), lines=(), winner=paper.winner)


def _at_the_start(sheet: Sheet) -> _Tally:
    starts = map(sheet.start_of, range(len(sheet.players)))
    progress = [
        _Progress(points, step, list(sheet.variant.steps[step:])) for step, points in starts
    ]
    return _Tally(progress, [], _adjust(sheet, 1, progress), dealer_of(sheet, 1, None))


def _resumed(earlier: Standings) -> _Tally:
    assert earlier.dealer is not None, "A game in play has a dealer."
    by_id = sorted(earlier.players, key=lambda each: each.player)
    progress = [_Progress(p.points, p.completed, list(p.needs), p.misses) for p in by_id]
    return _Tally(progress, list(earlier.lines), dict(earlier.adjusted), earlier.dealer)


def _standings(sheet: Sheet, tally: _Tally) -> Standings:
    progress, lines, adjusted, last_dealer = tally
    played_out = False
    for hand in range(len(lines) + 1, sheet.open_hand):
        lines.append(_score_hand(sheet, hand, progress))
        if played_out := any(not progress[player].needs for player in lines[-1]):
            break
        adjusted |= _adjust(sheet, hand + 1, progress)
        last_dealer = dealer_of(sheet, hand + 1, last_dealer)

    last = len(lines) if played_out else len(lines) + 1
    in_game = [p for p in sheet.seats if _in_game(sheet, sheet.players[p], last, played_out)]
    advance = sheet.variant.advance
    order = {
        player: _Place(player not in in_game, advance.behind(so_far.completed), so_far.points)
        for player, so_far in enumerate(progress)
    }
    best = min(order.values())
    leaders = tuple(player for player in in_game if order[player] == best)
    chosen = sheet.tie_break_winner
    by_tie_break = played_out and len(leaders) > 1 and chosen in leaders
    if by_tie_break and chosen is not None:
        order |= {p: best._replace(lost_tie_break=True) for p in leaders if p != chosen}
        leaders = (chosen,)

    if played_out and len(leaders) > 1 and not sheet.ended_early:
        status = Status.TIE_BREAK
    else:
        status = Status.FINISHED if played_out or sheet.ended_early else Status.PLAYING

    dealer = starter = None
    if status is Status.PLAYING:
        dealer = last_dealer
        starter = next_seat(sheet, dealer, dealt_in(sheet, last))
    elif status is Status.TIE_BREAK:
        dealer = next_seat(sheet, last_dealer, leaders)
        starter = next_seat(sheet, dealer, leaders)

    return Standings(
        status,
        players=tuple(
            Standing(
                player,
                sheet.players[player].name,
                rank=1 + sum(other < order[player] for other in order.values()),
                points=progress[player].points,
                completed=progress[player].completed,
                step=None if advance.any_order else next(iter(progress[player].needs), None),
                needs=tuple(progress[player].needs),
                in_game=player in in_game,
                left=sheet.players[player].left is not None,
                misses=progress[player].misses,
            )
            for player in sheet.seats
        ),
        lines=tuple(lines),
        winner=leaders[0] if status is Status.FINISHED and len(leaders) == 1 else None,
        tied=leaders if status is not Status.PLAYING and len(leaders) > 1 else (),
        dealer=dealer,
        starter=starter,
        by_tie_break=by_tie_break,
        ended_early=sheet.ended_early and (not played_out or len(leaders) > 1),
        adjusted=adjusted,
    )


def _in_game(sheet: Sheet, player: Player, last: int, played_out: bool) -> bool:
    if played_out:
        return player.seated(last)
    # A hand that is half entered when the game is ended never counts, nor does being in it.
    return player.left is None or (last < player.left and not sheet.ended_early)


def _adjust(
    sheet: Sheet, hand: int, progress: list[_Progress]
) -> dict[int, Mapping[int, Adjusted]]:
    """Counts what was agreed before this hand, and gives its part of `Standings.adjusted`."""
    if hand not in sheet.adjustments:
        return {}
    adjusted = {}
    for player, adjustment in sheet.adjustments[hand].items():
        so_far = progress[player]
        so_far.points += adjustment.points * sheet.variant.count_points
        if adjustment.step is not None and adjustment.step != so_far.needs[0]:
            so_far.needs = list(sheet.variant.steps[adjustment.step :])
            so_far.completed, so_far.misses = adjustment.step, 0
        adjusted[player] = Adjusted(adjustment, so_far.points, so_far.completed)
    return {hand: adjusted}


def _score_hand(sheet: Sheet, hand: int, progress: list[_Progress]) -> dict[int, Line]:
    entries, advance = sheet.hands[hand - 1], sheet.variant.advance
    misses_allowed = sheet.variant.misses_allowed
    lines = {}
    for player, so_far in enumerate(progress):
        if advance.together:
            # The whole table moves together, so a late joiner is on the table's phase.
            so_far.needs = list(sheet.variant.steps[hand:])
        if not sheet.players[player].seated(hand):
            continue
        entry = entries.get(player, SAT_OUT)
        points = sheet.variant.points_for(entry, entries.values())
        step: int | None
        let_through = False
        if advance.together:
            step = hand - 1
            so_far.completed += entry.made
        else:
            step = entry.step if advance.any_order else so_far.needs[0]
            if misses_allowed and not (entry.made or entry.sat_out) and len(so_far.needs) > 1:
                so_far.misses += 1
                let_through = so_far.misses >= misses_allowed
            if (entry.made or let_through) and step is not None and step in so_far.needs:
                so_far.needs.remove(step)
                so_far.completed += 1
                so_far.misses = 0
        so_far.points += points
        lines[player] = Line(entry, step, points, so_far.points, so_far.completed, let_through)
    return lines
