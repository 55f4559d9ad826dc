from scorekeeper.games.book.listing import games_of
from scorekeeper.games.core.game import Role
from scorekeeper.games.files.bulk import NewGame, add_games
from scorekeeper.games.phones.places import open_game
from scorekeeper.rules.sheet import new_sheet
from tests.support.databases import on_both_databases


@on_both_databases
def test_adding_again_after_an_interruption_adds_only_the_rest(app):
    games = [NewGame(new_sheet(["Ana", f"B{n}"]), f"row {n}", started=1e9 + n) for n in range(120)]
    with app.app_context():
        first = add_games("phone", games[:70])
        addresses = add_games("phone", games)
        assert addresses[:70] == first
        assert [game.address for game in games_of("phone")] == addresses[::-1]
        game, phone = open_game(addresses[99], "phone")
        assert (game.sheet, game.created_at, phone.role) == (games[99].sheet, 1e9 + 99, Role.HOST)
