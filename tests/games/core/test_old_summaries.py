from sqlalchemy import select, update

from scorekeeper.games.core import old_summaries
from scorekeeper.games.core.game import load
from scorekeeper.games.core.summary import EDITION, summary_of
from scorekeeper.games.upkeep import Upkeep
from scorekeeper.store.models import EventRow, GameRow, db
from tests.support.databases import app_on, on_both_databases
from tests.support.past_games import give
from tests.support.sheets import sheet_of
from tests.test_releases import FIRST, install_at


def rows(app):
    with app.app_context():
        return db.session.execute(select(GameRow.__table__).order_by(GameRow.id)).all()


@on_both_databases
def test_the_first_releases_summaries_are_renewed_after_the_start(database_url, tmp_path):
    install_at(FIRST, database_url, tmp_path)
    with app_on(database_url) as app:
        before = rows(app)
        assert all(row.summary.get("edition", 0) < EDITION for row in before)
        upkeep = Upkeep(app)
        for _ in before:
            upkeep.step()
        for old, new in zip(before, rows(app), strict=True):
            with app.app_context():
                game = load(new.address)
            assert new.summary == summary_of(game.log, game.seat_plan)
            assert (new.updated_at, new.revision) == (old.updated_at, old.revision)


def test_old_games_reach_the_hall_in_batches_and_past_a_damaged_one(app, ana, monkeypatch):
    monkeypatch.setattr(old_summaries, "GAMES_A_BATCH", 2)
    give(app, ana, *[sheet_of(*["m5 x50"] * 10)] * 5)
    with app.app_context():
        old = {k: v for k, v in rows(app)[0].summary.items() if k not in ("edition", "fame")}
        db.session.execute(update(GameRow).values(summary=old))
        db.session.execute(update(EventRow).filter_by(game_id=1).values(data={}))
        db.session.commit()
    assert "Ana Games 5 Wins 5" in ana.read("/records")
    upkeep = Upkeep(app)
    assert upkeep.step() < 1
    assert sum("edition" in row.summary for row in rows(app)) <= 1
    assert [upkeep.step() > 60 for _ in range(6)][-1]
    assert "4 wins in a row" in ana.read("/records")
