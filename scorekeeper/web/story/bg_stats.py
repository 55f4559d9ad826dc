"""The link that hands a finished game to the BG Stats app. docs/records.md names its source."""

import json
from typing import Any
from urllib.parse import quote

from scorekeeper.games.core.game import Game
from scorekeeper.rules.names import name_key
from scorekeeper.rules.standings import Status
from scorekeeper.rules.story.results import fully_ranked, result_of

CREATE_PLAY = "https://app.bgstatsapp.com/createPlay.html?data="
PHASE_10_ON_BOARDGAMEGEEK = 1258


def bg_stats_link(game: Game) -> str | None:
    sheet, standings = game.sheet, game.standings
    if standings.status is not Status.FINISHED or not (standings.hands_counted or sheet.paper):
        return None
    play = {
        "sourceName": "Phase 10 Scorekeeper",
        "sourcePlayId": game.uid,
        # At noon, which is on the game's own day whether it is read as UTC or as local time.
        "playDate": f"{game.day} 12:00:00",
        "board": sheet.variant.name,
        "comments": " · ".join(filter(None, (sheet.heading.title, sheet.heading.note))),
        "game": {
            "name": "Phase 10",
            "sourceGameId": "phase-10",
            "bggId": PHASE_10_ON_BOARDGAMEGEEK,
            "highestWins": False,
            "noPoints": not sheet.variant.count_points,
        },
        "players": [_player(game, player) for player in sheet.seats],
    }
    return CREATE_PLAY + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")


def _player(game: Game, player: int) -> dict[str, Any]:
    result = result_of(game.sheet, game.standings, player)
    known = {
        "name": result.name,
        # BG Stats remembers whom it matched to this, so it has to be the same in every game.
        "sourcePlayerId": name_key(result.name),
        # Who starts changes with each hand, but the Android app refuses a play without the key.
        "startPlayer": False,
        "winner": result.won,
        "rank": result.rank if result.won or fully_ranked(game.sheet) else None,
        "score": result.total,
    }
    return {key: value for key, value in known.items() if value is not None}
