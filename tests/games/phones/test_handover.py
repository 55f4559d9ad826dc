from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select, update

from scorekeeper.games.book import listing
from scorekeeper.games.book.people import count_as, people_of
from scorekeeper.games.book.saved_lists import lists_of
from scorekeeper.games.core.game import Role, visit
from scorekeeper.games.core.seat_plan import Holder, SeatPlan
from scorekeeper.games.phones import handover
from scorekeeper.games.starting import add_phone
from scorekeeper.store.models import HandoverRow, ListRow, PhoneRow, db
from tests.support.databases import on_both_databases
from tests.support.past_games import store_game
from tests.support.sheets import sheet_of

pytestmark = on_both_databases
SHEET = sheet_of("m0 x50 x60")


@pytest.fixture(autouse=True)
def _context(app):
    with app.app_context():
        yield


def link_of(device):
    handover.offer(device)
    return handover.open_offer(device=device).token


def listed(device):
    return {game.address for game in listing.games_of(device)}


def test_everything_moves_and_what_the_new_phone_had_stays():
    played, own, deleted = (store_game(device, SHEET).address for device in ("old", "new", "old"))
    watched = store_game("old", SHEET, role=Role.WATCHER).address
    for address in (deleted, watched):
        listing.remove(address, "old", Role.HOST)
    db.session.add(ListRow(device="old", rules={"name": "Sunday", "phases": [1, 2]}))
    count_as("old", "annie", "Ana")
    count_as("old", "b", "Ben")
    count_as("new", "b", "Bea")
    place = visit(played, "old")[1]

    assert handover.accept(link_of("old"), "new")
    assert visit(played, "new")[1] == place
    assert listed("new") == {played, own}
    assert {game.address for game in listing.removed_games("new", Role.HOST)} == {deleted, watched}
    assert people_of("new").aliases == {"annie": "Ana", "b": "Bea"}
    assert [saved.name for saved in lists_of("new")] == ["Sunday"]
    assert [*listed("old"), *listing.removed_games("old", Role.HOST), *lists_of("old")] == []
    assert people_of("old").aliases == {}


@pytest.mark.parametrize("roles", [(Role.HOST, Role.PLAYER), (Role.WATCHER, Role.HOST)])
def test_two_phones_in_one_game_keep_the_higher_role_and_both_seats(roles):
    game = store_game("old", SHEET, role=roles[0])
    old = db.session.scalar(select(PhoneRow.id))
    new = add_phone(game.id, "new", roles[1], player=1).id
    other = add_phone(game.id, "other", Role.PLAYER).id
    game.seat_plan = SeatPlan((Holder(old), Holder(new), Holder(other))).stored()
    address = game.address

    assert handover.accept(link_of("old"), "new")
    moved, phone = visit(address, "new")
    assert (phone.id, phone.role, phone.player) == (old, Role.HOST, 1)
    assert [seat.phone for seat in moved.seat_plan.seats] == [old, old, other]


def test_a_link_is_refused_once_replaced_withdrawn_or_expired():
    store_game("old", SHEET)
    replaced, withdrawn = link_of("old"), link_of("old")
    assert not handover.accept(replaced, "new")
    handover.withdraw("old")
    assert not handover.accept(withdrawn, "new")
    expired = link_of("old")
    late = HandoverRow.expires_at - handover.LINK_MINUTES * 60
    db.session.execute(update(HandoverRow).values(expires_at=late))
    assert not handover.accept(expired, "new")
    assert len(listed("old")) == 1


def test_of_phones_that_race_for_a_link_one_gets_everything(app):
    games = {store_game("old", SHEET).address for _ in range(3)}
    token, phones = link_of("old"), ["a", "b", "c", "d"]

    def accept(device):
        with app.app_context():
            return handover.accept(token, device)

    with ThreadPoolExecutor(4) as pool:
        accepted = list(pool.map(accept, phones))
    assert accepted.count(True) == 1
    assert [listed(device) for device in phones] == [games if won else set() for won in accepted]
