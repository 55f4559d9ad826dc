"""Games put straight on a phone's list, without the taps that would play them."""

import secrets

from scorekeeper.games.core.game import Role
from scorekeeper.games.starting import add_game, add_phone
from scorekeeper.store.models import db


def device_of(app, person):
    person.get("/join")
    cookie = person.cookie["value"]
    return app.session_interface.get_signing_serializer(app).loads(cookie)["device"]


def store_game(device, sheet, seat_plan=None, role=Role.HOST, **columns):
    """Needs an app context. Returns the game's row."""
    game = add_game(sheet, secrets.token_hex(8), seat_plan)
    for name, value in columns.items():
        setattr(game, name, value)
    add_phone(game.id, device, role)
    db.session.commit()
    return game


def give(app, person, *sheets, **options):
    """The last game becomes the person's current one."""
    device = device_of(app, person)
    with app.app_context():
        for sheet in sheets:
            address = store_game(device, sheet, **options).address
    person.game = f"/g/{address}/"
    return address
