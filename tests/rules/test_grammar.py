"""Phases and lists as people write them. The examples are model-written."""

import re
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules import RuleError, parse_phase
from scorekeeper.rules.phase_lists import format_list, parse_list

WORDINGS = {
    "set 4 + set 4": "2 sets of 4|Two sets of four.|two 4-card sets|2 four-of-a-kinds|2 Vierlinge"
    "|zweimal vier Gleiche|2 Gruppen mit je 4 Karten|dos cuartetos|2 grupos de 4 cartas iguales",
    "set 2 + run 5": "a pair, and a five-card straight|2 of a kind & 5 in a row|1 set/2 + 1 run/5"
    "|PÄRCHEN UND FÜNFERFOLGE|Paerchen + 5er Strasse|ein Paar sowie 5 Karten in Folge"
    "|un par más cinco cartas seguidas|Fase 4 - una pareja y una escalera de 5",
    "set 3": "three cards of the same number|Drilling|un tri\u0301o|TRIO|set of 3 (any color)",
    "run 4 + run 5": "1 Vierer- + 1 Fünferfolge|4er- und 5er-Straße|Ronda 2: run 4 + run 5"
    "|run of 4 (4 cards) + run of 5 (five cards)|2. Runde: Viererfolge, Fünferfolge (9 Karten)"
    "|run of 4 (e.g. 1, 2, 3 and 4) + run of 5 (z. B. 3-7).",
    "color 7": "7 cards all of one colour|seven of a single color|7 Karten gleicher Farbe"
    "|sieben gleichfarbige Karten|7 cartas de un solo color|8) 7 cards of 1 color",
    "color run 4": "1 color run of 4|a run of 4 (same color)|4 consecutive numbers of one color"
    "|Viererfarbfolge|einfarbige 4er-Folge|escalera de color de cuatro",
    "even-odd 8": "8 cards all even or all odd"
    "|1 odd or even of 8|acht gerade oder ungerade Zahlen|ocho cartas pares o impares",
    "color even-odd 4 + color even-odd 4": "2 color even or odd of 4|2 x 4 even/odd of 1 color",
}


@pytest.mark.parametrize("meaning", WORDINGS)
def test_each_wording_has_its_meaning(meaning):
    texts = WORDINGS[meaning].split("|")
    assert {text: str(parse_phase(text)) for text in texts} == dict.fromkeys(texts, meaning)


def test_german_builds_a_run_from_any_number():
    numbers = ["zwei", "drei", "vier", "fünf", "sechs", "sieben", "acht", "neun", "zehn"]
    runs = [str(parse_phase(f"eine {number}erfolge")) for number in numbers]
    assert runs == [f"run {size}" for size in range(2, 11)]


@pytest.mark.parametrize(
    "part",
    [
        *("4 even cards", "3 pares", "run of 5 odd or even", "set of 3 of one color", "2 sets"),
        *("sets of 3", "2 run of 4", "0 sets of 3", "6 cards", "6 cards of 2 colors", "a Wild"),
        *("run 3-7", "a pair of 5", "3 of a kind of 2", "two 3s", "Dreier", "serie de 3", "4"),
        *("run of 4 without Wilds", "4 red cards", "2 3 of one color", "run of 4 or set of 3"),
        *("run of 4 (5 cards)", "2 sets of 3 (3 cards)", "run of 4 (no Wilds)", "(2 cards)"),
    ],
)
def test_what_is_unclear_or_cannot_be_played_is_refused_by_name(part):
    with pytest.raises(RuleError, match=re.escape(f"“{part}” is not a group")):
        parse_phase(f"a pair + {part}")


@pytest.mark.parametrize(
    "text",
    [
        "run of 7\n2 sets of 3\n3 pairs",
        "1 run of 7\n2 sets of 3\n3 sets of 2",
        "1 run of 7\n2 2 sets of 3\n3 3 pairs",
        "\ufeff1. Run of 7\r\n\r\n2) 2 sets of 3\r\n(3) 3 pairs\r\n",
        "Phase 1: run of 7\rFase 2 - dos tríos\rPHASE 3 3 Zwillinge",
        "• run of 7\n- 2 sets of 3\n* **3 pairs**",
        "1\trun of 7\t\n2\t2 sets of 3\t\n3\t3 pairs\t\n\t\t",
        '1;run of 7\n2;"2 sets of 3"\n3;3 pairs\n;',
        '1,run of 7\n2,"set of 3, set of 3"\n3,3 pairs',
        '"1","run of 7"\n"2","2 sets of 3"\n"3","3 pairs"',
        "1\nrun of 7\n2\n2 sets of 3\n3\n3 pairs",
        "11. 1 run of 7 12. 2 sets of 3. 13. 3 sets of 2.",
        "Phase 1 – run of 7. Phase 2 – 2 sets of 3, Phase 3 – 3 pairs",
        "1.run of 7; 2.2 sets of 3; 3.3 pairs",
    ],
)
def test_a_list_reads_the_same_however_it_is_numbered(text):
    assert format_list(parse_list(text)) == "run 7;set 3 + set 3;set 2 + set 2 + set 2"


def test_a_number_alone_is_a_classic_phase():
    assert parse_list("1\n2\n3\n4\n5\n6") == (1, 2, 3, 4, 5, 6)
    assert format_list(parse_list("1;set 4;2;run 5;3;run 6")) == "1;set 4;2;run 5;3;run 6"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. run of 7\n\n2. 3 Skips", "Line 3: “3 Skips” is not a group"),
        ("run 7;3 sets of 4", "Phase 2: A phase has at most 10 cards"),
        ("run 7\n11", "Line 2: The classic phases are 1 to 10"),
        ("1 Vierer- + 1 Fünferfarbfolge", "“1 Vierer-” is not a group"),
        ("Vierer- und Fünferfolge einer Farbe", "“Vierer-” is not a group"),
        ("einfarbige Vierer- und Fünferfolge", "“einfarbige Vierer-” is not a group"),
        ("Ronda 2 tríos", "“tríos” is not a group"),
        ("1 - 5", "“1 - 5” is not a group"),
        ("Phase 1\nrun of 7", "Line 1: “Phase 1” is not a group"),
        ("2 set of 3\n3 set of 2", "Line 1: “2 set of 3” is not a group"),
        ("a pair\n" * 31, "A game has 1 to 30 phases."),
    ],
)
def test_an_error_names_its_place(text, message):
    with pytest.raises(RuleError, match=f"^{message}"):
        parse_list(text)


PIECES = "1 2 4 a x of set runs color same even or odd cards kind pair er . - + ; Phase \t \n"


@given(st.lists(st.sampled_from([*PIECES.split(" "), " "])).map(" ".join) | st.text())
def test_any_text_gives_a_list_or_a_rule_error(text):
    with suppress(RuleError):
        phases = parse_list(text)
        assert parse_list(format_list(phases)) == phases


def test_a_stored_list_is_read_without_the_grammar():
    program = (
        "import sys; from scorekeeper.rules.phase_lists import parse_list;"
        "parse_list('2;color even-odd 4 + run 3'); print(*sys.modules)"
    )
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "scorekeeper.rules.phases" in imported
    assert "scorekeeper.rules.grammar" not in imported
