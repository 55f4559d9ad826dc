"""A table's next game.

Each game points at the one after it. A new rematch always goes on the end of that chain, so every
phone reaches the same one, whichever of the games it is looking at.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import date
from itertools import product
from typing import Any, NamedTuple

from sqlalchemy import Integer, literal_column, select

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.sheet import Heading, Player, Sheet, sheet_for_stored_names
from scorekeeper.rules.sheet.rotation import dealers, next_seat
from scorekeeper.rules.standings import Status
from scorekeeper.store.models import BookGameRow, GameRow, MemberRow, db

from ..core.books import book_of, shelve
from ..core.game import Game, Phone, Role, load
from ..core.log import stored_events
from ..core.tokens import digest
from ..core.writing import Writer, writing
from ..digital.playing import resume
from ..starting import add_game, add_place, seat
from .inviting import give_membership, have_new_links, phones


class Origin(NamedTuple):
    """Where in the chain a rematch was asked for, what it copied, and after which event."""

    source: str
    plan: str
    event: str


def later_games(game: Game) -> Sequence[Any]:
    """The chain after this game, in order. A deleted game stays in it, to join its neighbors."""
    if game.rematch is None:
        return []
    first = select(GameRow.id, GameRow.rematch, literal_column("1", Integer).label("place"))
    chain = first.filter_by(address=game.rematch).cte(recursive=True)
    step = select(GameRow.id, GameRow.rematch, chain.c.place + 1)
    chain = chain.union_all(step.join(chain, GameRow.address == chain.c.rematch))
    games = select(
        GameRow.id,
        GameRow.address,
        GameRow.origin,
        GameRow.rematch,
        GameRow.deleted_at,
        GameRow.summary,
    )
    return db.session.execute(
        games.join(chain, chain.c.id == GameRow.id).order_by(chain.c.place)
    ).all()


def latest(later: Sequence[Any]) -> Any:
    """The game that the table went on to last, or None."""
    return next((row for row in reversed(later) if row.deleted_at is None), None)


def on_offer(game: Game, device: str) -> bool:
    """Whether a rematch is in progress that this phone may go to."""
    later = later_games(game)
    return _in_progress(game, later) and bool(_role_after(_up_to_latest(later), device))


def ask_for(
    game: Game,
    phone: Phone,
    device: str,
    may_start: Callable[[Game, Phone], bool],
    day: date | None = None,
) -> str:
    """Go to the rematch in progress, or else start one. Returns its address.

    `may_start` is asked under the lock, about the game as it then stands.
    """
    with writing(game.address) as writer:
        game, later = writer.game, _locked_chain(writer)
        if _in_progress(game, later):
            address = None
        elif not may_start(game, phone):
            raise RuleError("Only the host can start a rematch before the game is over.")
        elif _role_after(later, device) < phone.role:
            raise _left_out()
        else:
            address = _add_rematch(game, later, day)
            if later:
                writer.link_later_game(later[-1].id, address)
            writer.set(rematch=game.rematch if later else address)
    if address is None:
        return follow(game, phone, device)
    if before := latest(later):
        # Phones that had gone on to that game are told too.
        with writing(before.address) as writer:
            writer.set()
    resume(address)
    return address


def follow(game: Game, phone: Phone, device: str) -> str:
    """Give this phone a place in the table's latest game, if it has none. Returns its address."""
    way = _up_to_latest(later_games(game))
    if not way:
        return game.address
    with writing(way[-1].address) as writer:
        role = min(phone.role, _role_after(way, device))
        if role is Role.REMOVED:
            raise _left_out()
        place = give_membership(writer, device, role)
        if place.player is None and not game.digital:
            place.player = _namesake(game, phone.player, writer.game.sheet)
            if place.player is not None:
                writer.set()
    return writer.game.address


def _left_out() -> RuleError:
    return RuleError("The rematch began without this phone. Ask someone in it to tap Invite.")


def _namesake(game: Game, player: int | None, sheet: Sheet) -> int | None:
    if player is None:
        return None
    return next((p for p in sheet.seats if sheet.players[p].name == game.name(player)), None)


def _up_to_latest(later: Sequence[Any]) -> Sequence[Any]:
    last = latest(later)
    return later[: later.index(last) + 1] if last else []


def _locked_chain(writer: Writer) -> Sequence[Any]:
    """Phones that ask from different games of a chain meet at the lock on its last."""
    while later := later_games(writer.game):
        if writer.lock_later_game(later[-1].id) == later[-1].rematch:
            break
    return later


def _let_through(way: Sequence[Any], books: Collection[int]) -> dict[int, Role]:
    """Which of an earlier game's books get past these games, and the most that each may then be.

    One that came late does, unless the host has since shut someone out: it may be that someone,
    back in the earlier game with a new cookie. After such a game, a book has only its role there.
    """
    ids = [row.id for row in way]
    held = select(BookGameRow.game_id, BookGameRow.book_id, BookGameRow.role).where(
        BookGameRow.game_id.in_(ids), BookGameRow.book_id.in_(books)
    )
    roles = {(game_id, book): Role(role) for game_id, book, role in db.session.execute(held)}
    guarded, most = have_new_links(ids), dict.fromkeys(books, Role.HOST)
    for game_id, book in product(ids, books):
        role = roles.get((game_id, book))
        if game_id in guarded or role is Role.REMOVED:
            most[book] = role or Role.REMOVED
        elif role:
            most[book] = max(most[book], role)
    return {book: role for book, role in most.items() if role is not Role.REMOVED}


def _role_after(way: Sequence[Any], device: str) -> Role:
    book = book_of(device)
    return _let_through(way, [book]).get(book, Role.REMOVED)


def _in_progress(game: Game, later: Sequence[Any]) -> bool:
    """One that nobody has played no longer counts once the game that it copied has changed."""
    last = latest(later)
    if last is None or last.summary["status"] == Status.FINISHED:
        return False
    now, then = _origin(game, later[: later.index(last)]), last.origin.split(".")
    if then[0] != now.source:
        return True
    # A table that plays on in an unfinished game has thought better of its rematch.
    played_on = game.standings.status is not Status.FINISHED and then[2] != now.event
    return (then[1] == now.plan and not played_on) or touched(load(last.address))


def touched(game: Game) -> bool:
    """Whether a person has done anything in it."""
    if len(game.log.events) > 1:
        return True
    return any("by_hand" in event.data for event in stored_events(game.id, 1, 0, game.seq))


def _origin(game: Game, between: Sequence[Any]) -> Origin:
    source = digest(game.address, between[-1].address if between else None)
    names = [game.name(player) for player in staying(game)]
    head_starts = [who for who in _starting_again(game) if who.has_start]
    plan = digest(names, game.sheet.variant, game.seat_plan, *head_starts)
    # Short enough for all three to fit the column.
    return Origin(source[:24], plan[:24], str(game.log.events[-1].seq))


def staying(game: Game) -> list[int]:
    return [player for player in game.sheet.seats if game.sheet.players[player].left is None]


def _starting_again(game: Game) -> tuple[Player, ...]:
    """A head start is kept. A late joiner's start only made up for the hands that they missed."""
    return tuple(
        Player(who.name, 1, who.start_step, who.start_points)
        if who.joined == 1
        else Player(who.name)
        for who in (game.sheet.players[player] for player in staying(game))
    )


def _add_rematch(game: Game, later: Sequence[Any], day: date | None) -> str:
    """The same table, rules, head starts, books and phones, and the next dealer."""
    old, seat_plan, players = game.sheet, game.seat_plan, staying(game)
    dealer = next_seat(old, dealers(old, 1)[0], players)
    sheet = sheet_for_stored_names(
        [game.name(p) for p in players], old.variant, players.index(dealer)
    )
    sheet = replace(sheet, players=_starting_again(game), heading=Heading(day=day))
    if seat_plan:
        seats = (seat_plan.seats[player] for player in players)
        fresh = tuple(replace(held, ever_computer=bool(held.level)) for held in seats)
        seat_plan = replace(seat_plan, seats=fresh)
    row = add_game(sheet, ".".join(_origin(game, later)), seat_plan)
    coming, ids = _bring_books(game, later, row.id), {}
    for phone in phones(game):
        if phone.device in coming:
            player = players.index(phone.player) if phone.player in players else None
            place = add_place(row.id, phone.device, player)
            if coming[phone.device] > Role.WATCHER:
                ids[phone.id] = place.id
    if seat_plan:
        seat(row, seat_plan.on_phones(ids))
    return row.address


def _bring_books(game: Game, later: Sequence[Any], rematch_id: int) -> dict[str, Role]:
    """Each has the rematch as it had this game, if it is let through. Returns devices' roles."""
    held = select(BookGameRow.book_id, BookGameRow.role, BookGameRow.listed)
    held = held.where(BookGameRow.game_id == game.id, BookGameRow.role != Role.REMOVED)
    books = {book.book_id: book._asdict() for book in db.session.execute(held)}
    roles = {b: min(most, books[b]["role"]) for b, most in _let_through(later, books).items()}
    shelve([{**books[b], "game_id": rematch_id, "role": int(role)} for b, role in roles.items()])
    members = select(MemberRow.device, MemberRow.book_id).where(MemberRow.book_id.in_(roles))
    return {device: roles[book] for device, book in db.session.execute(members)}
