"""Starting the lesson and the deal of the day, and how a book's people did in that."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, select

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import name_key, tidy
from scorekeeper.rules.seat_view import SeatView
from scorekeeper.rules.sheet import Heading, new_sheet
from scorekeeper.rules.standings import Status
from scorekeeper.rules.variants import Variant
from scorekeeper.store.models import BookGameRow, GameRow, PhoneRow, db

from ..core.books import FIXED, its_book
from ..core.game import Game, load
from ..core.seat_plan import LESSON, Holder, SeatPlan
from ..core.tokens import digest
from ..digital.cast import computer_name
from ..digital.fixed_deals import day_on
from ..digital.hands import current_hand
from ..starting import HOSTS_PHONE, start
from .cover import own_book
from .people import people_of

MAX_ATTEMPTS = 50
# The one person at a fixed deal's table.
PERSON = 0
# Slow enough for a child to see what the computer does.
_LESSON_PACE = 1.2


class Result(NamedTuple):
    """It says nothing of any card."""

    went_out: bool
    made: bool
    points: int
    turns: int

    @property
    def order(self) -> tuple[bool, int, int]:
        return not self.made, self.points, self.turns if self.went_out else 0


class Attempt(NamedTuple):
    """Only the phone that it is played on has its `address`. Until it ends, it has no rank."""

    name: str
    address: str | None
    result: Result | None
    rank: int | None = None


def result_of(view: SeatView) -> Result:
    """Of a finished hand."""
    return Result(
        went_out=view.went_out == PERSON,
        made=bool(view.seat(PERSON).melds),
        points=view.seating.variant.cost(view.shown[PERSON]),
        turns=view.turns_begun(PERSON),
    )


def start_lesson(device: str, name: str, day: date) -> str:
    """From the beginning, whoever left one half-way."""
    last = next((row.address for row in _games(device, FIXED == LESSON) if row.own), None)
    if last and not ((hand := current_hand(load(last))) and hand.moves):
        return str(last)
    plan = _seat_plan(LESSON, ["easy"])
    return _start(device, last or device, name, day, 1, replace(plan, pace=_LESSON_PACE))


def start_daily(device: str, typed: str, day: date) -> str:
    """Each person of a book has one attempt, and this leads back to it."""
    name, people = tidy(typed), people_of(device)
    if not name:
        raise RuleError("Type your name, so that the results can tell you apart.")

    def own_attempt(rows: Sequence[Any]) -> str | None:
        theirs = [row for row in rows if people[row.summary["names"][PERSON]] == people[name]]
        if theirs and not any(row.own for row in theirs):
            raise RuleError("%(name)s has already had this deal, on another phone.", name=name)
        return next((row.address for row in theirs if row.own), None)

    rows = _games(device, str(day) == FIXED)
    if address := own_attempt(rows):
        return address
    if len(rows) >= MAX_ATTEMPTS:
        raise RuleError("At most %(most)s people of a book play one deal.", most=MAX_ATTEMPTS)
    phase, levels = day_on(day)
    address = _start(device, name_key(name), name, day, phase, _seat_plan(str(day), levels))
    # Another phone may have been first with the same name.
    return own_attempt(_games(device, str(day) == FIXED)) or address


def _seat_plan(fixed: str, levels: Sequence[str]) -> SeatPlan:
    computers = (Holder(level=level, ever_computer=True) for level in levels)
    return SeatPlan((Holder(HOSTS_PHONE), *computers), hints=False, fixed=fixed)


def _start(device: str, key: str, name: str, day: date, phase: int, plan: SeatPlan) -> str:
    names = [name]
    for seat in plan.seats[1:]:
        names.append(computer_name(str(seat.level), names))
    sheet = new_sheet(names, Variant((phase,)), dealer=len(names) - 1)
    origin = digest(own_book(device).token, plan.fixed, key)
    return start(replace(sheet, heading=Heading(day=day)), device, origin, plan)


def attempts_on(device: str, day: date) -> list[Attempt]:
    """The best first, and then those that are still being played."""
    attempts = []
    for row in reversed(_games(device, str(day) == FIXED)):
        hand = current_hand(load(row.address))
        result = result_of(hand.table.view()) if hand and hand.table.over else None
        name = row.summary["names"][PERSON]
        attempts.append(Attempt(name, row.address if row.own else None, result))
    orders = sorted(each.result.order for each in attempts if each.result)
    ranked = (
        each._replace(rank=orders.index(each.result.order) + 1) if each.result else each
        for each in attempts
    )
    return sorted(ranked, key=lambda each: each.rank or len(attempts) + 1)


def would_spoil(game: Game, device: str) -> bool:
    """A finished deal of the day shows every card, and someone on this phone may still need it."""
    plan = game.seat_plan
    if not (plan and plan.fixed) or plan.lesson or game.standings.status is not Status.FINISHED:
        return False
    rows = _games(device, plan.fixed == FIXED)
    return any(row.own and row.summary["status"] != Status.FINISHED for row in rows)


def last_name(device: str) -> str:
    """Under which this phone last played a deal of the day."""
    own = (row for row in _games(device, FIXED != LESSON) if row.own)
    return next((row.summary["names"][PERSON] for row in own), "")


def _games(device: str, which: ColumnElement[bool]) -> Sequence[Any]:
    """Of the device's book, the newest first."""
    own = select(PhoneRow.id).filter_by(game_id=GameRow.id, device=device).exists()
    games = select(GameRow.address, GameRow.summary, own.label("own")).join(BookGameRow)
    games = games.where(BookGameRow.book_id == its_book(device), which)
    return db.session.execute(games.order_by(GameRow.id.desc()).limit(2 * MAX_ATTEMPTS)).all()
