"""A phone's own place in a game of its book, which it gets when it first opens the game."""

from dataclasses import replace

from sqlalchemy import select

from scorekeeper.store.models import GameRow, PhoneRow, db

from ..core.books import games_in
from ..core.errors import GoneError
from ..core.game import Game, Phone, Role, visit
from ..core.writing import refreshing
from ..digital.dealer import dealing
from ..digital.playing import hand_over
from ..starting import add_place


def open_game(address: str, device: str) -> tuple[Game, Phone]:
    """To a device whose book does not list it, a game does not exist."""
    game, phone = _visit(address, device)
    if phone.role is Role.WATCHER and game.held_by(phone.id):
        # It has the seat from a book that it is no longer in, and a watcher sees no cards.
        with dealing(address) as dealer:
            for player in dealer.seat_plan.held_by(phone.id):
                hand_over(dealer, player)
        # Not `visit` again, which in a live update may give the reading from before.
        return dealer.writer.game, replace(phone, player=None)
    return game, phone


def _visit(address: str, device: str) -> tuple[Game, Phone]:
    try:
        return visit(address, device)
    except GoneError:
        game_id = db.session.scalar(
            select(GameRow.id).filter_by(address=address).where(games_in(device))
        )
        if game_id is None:
            raise
    with refreshing([game_id]):
        place_in(game_id, device)
    return visit(address, device)


def place_in(game_id: int, device: str) -> PhoneRow:
    """Made if need be, so the game must be locked."""
    place = db.session.scalar(select(PhoneRow).filter_by(game_id=game_id, device=device))
    return place or add_place(game_id, device)
