"""The words and numbers of a spreadsheet, in every language of the app at once."""

import re
from enum import Enum

from scorekeeper.rules.names import plain
from scorekeeper.rules.sheet import MAX_START_POINTS
from scorekeeper.rules.sheet.scores import parse_signed_points

_THOUSANDS = re.compile(r"(?<![\d.,])(\d[.,]|\d+[ '\u2019])(?=\d{3}(?!\d))")
_NO_CENTS = re.compile(r"(?<=\d)[.,]0+$")


class Meaning(Enum):
    """What a cell can say, other than a name or a figure."""

    DATE = "date|day|when|played|played on|date played|game date|datum|tag|spieltag|fecha|dia"
    WINNER = (
        "winner|won|won by|who won|champion|sieger|siegerin|gewinner|gewinnerin|gewonnen|"
        "ganador|ganadora|gano|quien gano|vencedor"
    )
    TITLE = "name|title|game|game name|event|titel|spiel|partie|anlass|nombre|titulo|partida|juego"
    NOTE = (
        "note|notes|comment|comments|remarks|notiz|notizen|bemerkung|bemerkungen|kommentar|"
        "anmerkung|nota|notas|comentario|comentarios|observaciones"
    )
    SUMS = (
        "total|totals|grand total|sum|average|avg|mean|wins|summe|gesamt|gesamtsumme|ergebnis|"
        "insgesamt|durchschnitt|schnitt|mittelwert|siege|totales|suma|promedio|media|victorias"
    )
    COUNT = (
        "#|no|nr|n°|num|number|nummer|numero|id|index|game no|game #|spiel nr|year|jahr|ano|month|"
        "monat|mes|week|woche|semana|hands|rounds|runden|manos|rondas|players|spieler|jugadores|"
        "minutes|minuten|minutos|duration|dauer|duracion|lowest|highest|margin"
    )
    DRAW = "tie|tied|draw|nobody|unentschieden|gleichstand|niemand|empate|nadie"
    ABSENT = "|-|--|\u2013|\u2014|n/a|dnp"


_MEANINGS = {word: meaning for meaning in Meaning for word in meaning.value.split("|")}


def meaning_of(cell: str) -> Meaning | None:
    """Also with an ending, as in "Sieger*in", "Ganador/a" and "Date (d/m/y)"."""
    word = plain(cell).replace("_", " ")
    if word in _MEANINGS:
        return _MEANINGS[word]
    stem = re.split(r"[(*/:.?]", word)[0].strip(" ¿")
    return _MEANINGS.get(stem) if stem else None


def is_figure(cell: str) -> bool:
    """Or a question mark, for one that nobody remembers."""
    return bool(re.fullmatch(r"\?|[-+\u2212\u2013]? ?\d[\d., '\u2019]*", cell))


def figure_in(cell: str) -> int:
    """Points are whole, so a point or a comma before three digits marks thousands."""
    if is_figure(cell):
        cell = _NO_CENTS.sub("", _THOUSANDS.sub(lambda thousands: thousands[1][:-1], cell))
    return parse_signed_points(cell, MAX_START_POINTS)
