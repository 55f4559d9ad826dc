"""Erasing deleted games never holds the write lock for long."""

from sqlalchemy import func, select, update

from scorekeeper.games.book import erasing
from scorekeeper.store.models import EventRow, GameRow, PhoneRow, db
from tests.support.databases import on_both_databases
from tests.support.decks import address_of


@on_both_databases
def test_a_long_game_is_erased_a_batch_at_a_time(app, ana, person, monkeypatch):
    monkeypatch.setattr(erasing, "EVENTS_A_BATCH", 2)
    person().start()
    ana.start()
    ana.score(*["x50 x60"] * 4)
    with app.app_context():
        db.session.execute(update(GameRow).filter_by(address=address_of(ana)).values(deleted_at=1))
        db.session.commit()
        left = []
        while erasing.erase_expired():
            counts = (select(func.count()).select_from(rows) for rows in (PhoneRow, EventRow))
            left.append(tuple(map(db.session.scalar, counts)))
    assert left == [(2, 4), (2, 2), (1, 1)]
