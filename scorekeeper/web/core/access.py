"""Who may do what. Every route under a game's address is refused unless it is listed here.

A view under a game's address is called with `game` and `phone` in place of the address. A use
case that has to judge a role for itself, under a lock or in another game, is handed the rule.
"""

from typing import Any, NamedTuple

from flask import Flask, abort, g, redirect, request, url_for

from scorekeeper.games.book.colors import in_color
from scorekeeper.games.core.game import Game, Phone, Role
from scorekeeper.games.core.host import other_phones
from scorekeeper.games.phones.places import open_game
from scorekeeper.rules.standings import Status

from .device import known_device
from .urls import TokenConverter


class Rule(NamedTuple):
    role: Role
    tabletop: bool = True
    digital: bool = True


ANYONE = Rule(Role.WATCHER)
PLAYERS = Rule(Role.PLAYER)
SCOREKEEPERS = Rule(Role.PLAYER, digital=False)
HOST = Rule(Role.HOST)
DIGITAL_ANYONE = Rule(Role.WATCHER, tabletop=False)
DIGITAL_PLAYERS = Rule(Role.PLAYER, tabletop=False)
DIGITAL_HOST = Rule(Role.HOST, tabletop=False)

RULES = {
    "board.board": ANYONE,
    "board.sheet": ANYONE,
    "big_screen.race": ANYONE,
    "board.changes": ANYONE,
    "board.undo": PLAYERS,
    "board.break_tie": SCOREKEEPERS,
    "entry.save": SCOREKEEPERS,
    "entry.hand": SCOREKEEPERS,
    "players.players": SCOREKEEPERS,
    "players.change": SCOREKEEPERS,
    "players.say_who": SCOREKEEPERS,
    "adjusting.adjust": PLAYERS,
    "more.more": ANYONE,
    "heading.change": PLAYERS,
    "paper.correct": SCOREKEEPERS,
    "more.rules": SCOREKEEPERS,
    "more.end": PLAYERS,
    "more.play_on": PLAYERS,
    "more.rematch": PLAYERS,
    "more.follow": ANYONE,
    "more.delete": HOST,
    "invite.invite": PLAYERS,
    "invite.renew_code": PLAYERS,
    "invite.remove_phone": HOST,
    "invite.let_back_in": HOST,
    "invite.replace_links": HOST,
    "reference.game_phases": ANYONE,
    "checker.game_checker": ANYONE,
    "records.new_records": ANYONE,
    "story.story": ANYONE,
    "story.printed_sheet": ANYONE,
    "files.game_file": ANYONE,
    "files.answer": HOST,
    "sheet_csv.spreadsheet": ANYONE,
    "play.table": DIGITAL_ANYONE,
    "play.move": DIGITAL_PLAYERS,
    "play.look": DIGITAL_PLAYERS,
    "play.hide": DIGITAL_PLAYERS,
    "play.ways": DIGITAL_PLAYERS,
    "play.hint": DIGITAL_PLAYERS,
    "play.next_hand": DIGITAL_PLAYERS,
    "play.restart_timer": DIGITAL_PLAYERS,
    "seats.sit_down": DIGITAL_PLAYERS,
    "seats.own": DIGITAL_PLAYERS,
    "seats.leave": DIGITAL_PLAYERS,
    "seats.ask_back": DIGITAL_PLAYERS,
    "seats.rename": DIGITAL_PLAYERS,
    "seats.seats": DIGITAL_HOST,
    "seats.give": DIGITAL_HOST,
    "replay.hands": DIGITAL_ANYONE,
    "replay.step": DIGITAL_ANYONE,
    "replay.marks": DIGITAL_ANYONE,
}

# Endpoints and whole blueprints that are not there when no other phone can reach the app.
FOR_OTHER_PHONES = (
    "invite.",
    "joining.",
    "sharing.",
    "players.say_who",
    "seats.sit_down",
    "seats.own",
    "seats.leave",
    "offline.service_worker",
    "offline.no_connection",
)

# A game from paper has no hands to enter or show, and only such a game has a result to correct.
NOT_FOR_PAPER = (
    "adjusting.",
    "big_screen.race",
    "board.break_tie",
    "board.sheet",
    "checker.",
    "entry.",
    "more.end",
    "more.play_on",
    "more.rules",
    "players.",
    "reference.",
)
ONLY_FOR_PAPER = ("paper.",)

# All that the lesson and the deal of the day have: nothing shares, changes, copies or repeats one.
FOR_FIXED_DEALS = (
    "more.more",
    "play.hide",
    "play.hint",
    "play.look",
    "play.move",
    "play.table",
    "play.ways",
    "reference.game_phases",
    "checker.game_checker",
    "replay.marks",
    "replay.step",
)

# What each kind of link, and each short code, makes of a phone that comes by it.
LINK_ROLES = {"host": Role.HOST, "join": Role.PLAYER, "watch": Role.WATCHER}
CODE_ROLE = Role.PLAYER
TV_CODE_ROLE = Role.WATCHER


def init_app(app: Flask) -> None:
    app.url_map.converters["token"] = TokenConverter
    app.before_request(_admit)
    app.url_defaults(_this_game)


def offered(endpoint: str) -> bool:
    return not endpoint.startswith(FOR_OTHER_PHONES) or other_phones()


def allowed(endpoint: str, game: Game, phone: Phone) -> bool:
    rule = RULES.get(endpoint)
    if rule is None or phone.role < rule.role or not offered(endpoint):
        return False
    if endpoint.startswith(NOT_FOR_PAPER if game.sheet.paper else ONLY_FOR_PAPER):
        return False
    if game.fixed and endpoint not in FOR_FIXED_DEALS:
        return False
    return rule.digital if game.digital else rule.tabletop


def deleter() -> Role:
    """The least role that deletes a game from History, or brings it back."""
    return RULES["more.delete"].role


def file_keeper() -> Role:
    """The least role for which a file brings a game up to date."""
    return RULES["files.answer"].role


def remover() -> Role:
    """The least role in a rematch for a removal to reach that game too."""
    return RULES["invite.remove_phone"].role


def may_start_rematch(game: Game, phone: Phone) -> bool:
    return phone.is_host or game.standings.status is Status.FINISHED


def _admit() -> None:
    if not offered(str(request.endpoint)):
        abort(404)
    values = request.view_args or {}
    if "address" in values:
        game, phone = open_game(values.pop("address"), known_device())
        g.game, g.phone = game, phone
        if game.fixed and request.endpoint == "board.board":
            # Error pages lead back to a game's board, and here the table is all there is.
            abort(redirect(url_for("play.table")))
        if not allowed(str(request.endpoint), game, phone):
            abort(403)
        if request.method == "GET":
            g.game = game = in_color(game)
        values.update(game=game, phone=phone)


def _this_game(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint in RULES and "address" not in values:
        values["address"] = g.game.address
