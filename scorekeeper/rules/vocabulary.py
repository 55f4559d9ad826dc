"""The English, German and Spanish words for phases, each turned into the grammar's own.

Words with two meanings are left out on purpose: a "serie" is a set to some and a run to others.
"""

import re

from .names import without_accents

# From 1 to 10.
_NUMBERS = (
    "one a an ein eine einer einen einem eins un una uno",
    "two zwei dos",
    "three drei tres",
    "four vier cuatro",
    "five fünf cinco",
    "six sechs seis",
    "seven sieben siete",
    "eight acht ocho",
    "nine neun nueve",
    "ten zehn diez",
)
# "4er" is a size and never a count. A "set?" is singular or plural.
_WORDS = {
    "set": "set group satz gruppe conjunto grupo",
    "sets": "sets groups sätze gruppen conjuntos grupos",
    "run": "run sequence straight folge sequenz reihe straße zahlenfolge escalera secuencia "
    "corrida",
    "runs": "runs sequences straights folgen sequenzen reihen straßen zahlenfolgen escaleras "
    "secuencias corridas",
    "2er set": "pair zwilling pareja dúo",
    "2er sets": "pairs zwillinge paare parejas dúos",
    "2er set?": "paar pärchen",
    "3er set": "triple triplet drilling trío tercia",
    "3er sets": "triples triplets drillinge tríos tercias",
    "4er set": "quad quadruplet cuarteto",
    "4er sets": "quads quadruplets cuartetos",
    "5er set": "quintuplet quinteto",
    "5er sets": "quintuplets quintetos",
    "6er set": "sextuplet sexteto",
    "cards": "card cards karte karten carta cartas tarjeta tarjetas",
    "number": "number value rank zahl wert wertes werts número valor",
    "numbers": "numbers zahlen números",
    "kind": "kind",
    "kinds": "kinds",
    "alike": "matching identical iguales",
    "gleiche": "gleiche",
    "row": "row",
    "consecutive": "consecutive sequential aufeinanderfolgende aufeinanderfolgenden consecutivas "
    "consecutivos seguidas seguidos",
    "color": "color colour colored coloured farbe farb",
    "same color": "einfarbig einfarbige einfarbigen gleichfarbige gleichfarbigen farbgleiche",
    "same": "same single gleicher gleichen gleichem selben derselben desselben mismo misma solo "
    "igual",
    "any": "any beliebiger cualquier",
    "even": "even evens gerade geraden pares",
    "par": "par",
    "odd": "odd odds ungerade ungeraden impar impares",
    "or": "or oder o u",
    "/": "/",
    "of": "of with aus von mit zu de del con",
    "in": "in en",
    "each": "each je jeweils",
    "all": "all alle todas todos",
    "the": "the der dem des el la",
    "x": "x × * times mal veces",
    "2 x": "twice",
}
# German builds its words from a number: Vierer, Vierling, viermal.
_ENDINGS = {"er": "{}er", "ling": "{}er set", "linge": "{}er sets", "mal": "{} x"}


def _fold(text: str) -> str:
    """The same for Fünf, FUNF and fuenf."""
    return re.sub("(?<=[aou])e", "", without_accents(text.casefold()))


_SPELLED = {_fold(word): n for n, words in enumerate(_NUMBERS, 1) for word in words.split()}
_MEANINGS = {
    **{
        _fold(f"{stem}{ending}"): meaning.format(number)
        for word, number in _SPELLED.items()
        if number > 1
        for stem in (word, number)
        for ending, meaning in _ENDINGS.items()
    },
    **{word: str(number) for word, number in _SPELLED.items()},
    **{_fold(word): meaning for meaning, words in _WORDS.items() for word in words.split()},
}
_SIZES = "|".join(word for word, meaning in _MEANINGS.items() if re.fullmatch("[0-9]+er", meaning))
_COMPOUND = re.compile(f"(farb)?({_SIZES})?(farb)?([a-z]+)")
_JOINERS = re.compile(r"(?<=[a-z])[-\u2010–_](?=\w)|(?<=[0-9])[-\u2010–](?=[a-z])|[()]")
_TOKEN = re.compile(r"[0-9]+(?:er[a-z]*)?|[a-z]+|\S")


def plain_words(text: str) -> str:
    """Such as "2 4er runs" for "Zwei Viererfolgen". A word that is not known becomes "?"."""
    tokens = _TOKEN.findall(_JOINERS.sub(" ", _fold(text).replace("-er", "er")))
    return " ".join(map(_meaning, tokens))


def _meaning(token: str) -> str:
    if re.fullmatch("[0-9]{1,3}", token):
        return str(int(token))
    compound = None if token in _MEANINGS else _COMPOUND.fullmatch(token)
    pieces = filter(None, compound.groups()) if compound else [token]
    return " ".join(_MEANINGS.get(piece, "?") for piece in pieces)
