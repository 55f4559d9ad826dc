import html
import re
from dataclasses import replace

import pytest

from scorekeeper.rules.boxes import BOXES
from scorekeeper.rules.variants import HOUSE_RULES, Advance, Box, Skips, Variant
from scorekeeper.web.lists.links import link_values
from tests.support.person import JSON, attribute, text_in, text_of
from tests.support.variants import UNUSUAL


def answers_in(markup):
    pairs = re.findall(r"(?s)<dt>(?:<small>.*?</small>)?(.*?)</dt>\s*<dd>(.*?)</dd>", markup)
    return {text_in(question): text_in(answer) for question, answer in pairs}


def ask(person, question="", language="en", **rules):
    values = {"q": question, **link_values(Variant(**rules))}
    headers = {**JSON, "Accept-Language": language}
    return answers_in(person.get("/phases/answers", params=values, headers=headers).json())


@pytest.mark.parametrize(
    ("language", "question", "first"),
    [
        ("en", "can I steal a JOKER?", "Can I swap a Wild that is on the table?"),
        ("en", "how much is a wild worth", "What do the cards left in my hand cost?"),
        ("en", "7 players", "Can seven or more play?"),
        ("en", "  regular cards ", "Can we use ordinary playing cards?"),
        ("en", "skip someone twice", "How often can one player be skipped?"),
        ("en", "save pi", "How does the Masters save pile work?"),
        ("en", "straight 12 1", "Can a run go from 12 on to 1?"),
        ("en", "master", "What is Master, the German box?"),
        ("en", "masters", "What is Masters, the American box?"),
        ("en", "who goes first", "Who deals, and who starts?"),
        ("en", "reshuf", "What if the draw pile runs out?"),
        ("en", "can you end on a skip", "Can I go out on a Skip?"),
        ("en", "how many cards do you deal", "Who deals, and who starts?"),
        ("de", "Joker tauschen", "Darf ich einen Joker austauschen, der auf dem Tisch liegt?"),
        ("de", "strasse 12 1", "Darf eine Folge nach der 12 mit der 1 weitergehen?"),
        ("de", "spaeter", "Darf jemand später einsteigen?"),
        ("de", "SPATER", "Darf jemand später einsteigen?"),
        ("de", "stapel leer", "Was, wenn der Nachziehstapel leer ist?"),
        ("de", "zu siebt", "Können sieben oder mehr mitspielen?"),
        ("es", "cambiar comodin", "¿Puedo cambiar un Wild que está en la mesa?"),
        ("es", "¿cuántos COMODINES?", "¿Cuántas cartas Wild puedo usar?"),
        ("es", "quien gana", "¿Quién gana?"),
        ("es", "brinco dos veces", "¿Cuántas veces se puede saltar a la misma persona?"),
    ],
)
def test_a_question_in_peoples_own_words_finds_its_answer_first(ana, language, question, first):
    assert next(iter(ask(ana, question, language))) == first


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_every_answer_names_a_source_and_is_found_by_its_own_question(ana, language):
    answers = ask(ana, language=language)
    assert len(answers) > 45
    for question, answer in answers.items():
        assert re.search(r"(Source|Quelle|Fuente): \w", answer)
        assert question in ask(ana, question, language)


@pytest.mark.parametrize("question", ["zebra", "?!", "<script>", "\u0301" * 5000, "%z{}\x00"])
def test_a_search_that_finds_nothing_keeps_its_words_and_offers_the_topics(ana, question):
    response = ana.get("/phases/answers", params={"q": f"{question}zzz"})
    assert "No answer has those words" in text_of(response)
    assert "Who wins?" in text_of(response)
    assert html.unescape(attribute(response, "value")) == f"{question}zzz"[:100]


def test_a_tables_own_rulings_come_first_and_can_be_searched(ana):
    rulings = ("<b>Jokers</b> may be swapped on Sundays", "Él baraja")
    agreed = "This game <b>Jokers</b> may be swapped on Sundays This game Él baraja Source:"
    for question in ("", "baraja", "sunday", "swap a wild"):
        assert next(iter(ask(ana, question, rulings=rulings).values())).startswith(agreed)


def test_the_skip_limit_is_marked_as_our_ruling(ana):
    answer = ask(ana)["How often can one player be skipped?"]
    assert answer.startswith("Our ruling Any number of times, but never while")
    assert answer.endswith("Source: this app's own ruling; the Fundex rule sheet of 2005")


# A rule, a question, how its answer then starts, and what the classic page says that it overrules.
OVERRULED = [
    ({"wild_points": 20}, "cards left", "1 to 9", ["a Wild 25", "Wild 25 points"]),
    ({"skip_points": 20}, "cards left", "1 to 9", ["Skip costs 15", "Skip 15 points"]),
    ({"must_discard": True}, "need a discard", "Yes.", ["or hit your last card"]),
    ({"must_discard": True}, "Where can I hit", "Keep one", ["anyone's groups. Discard"]),
    ({"out_bonus": 10}, "bonus", "Yes. It takes 10 points off", ["You score 0"]),
    ({"move_on_after": 3}, "move on", "No. You move on", ["try the same phase again"]),
    (
        {"count_points": False},
        "several finish",
        "Only they replay",
        ["5 points", "lowest total among", "what they hold", "highest total", "their points"],
    ),
    ({"decks": 2}, "seven", "Yes. Two decks", ["2 to 6 players", "18.3%"]),
    ({"skips": Skips.NEXT}, "Who loses", "The next player", ["chooses any other player"]),
    ({"skips": Skips.ONCE_A_ROUND}, "How often", "Nobody is skipped", ["Any number of times"]),
    ({"box": Box.GERMAN}, "German classic", "It is played with this box, but", ["blue"]),
    ({"box": Box.MASTER}, "What is Master,", "It is played with this box", ["One deck has 108"]),
    ({"box": Box.MASTERS}, "What is Masters", "It is played", ["4 Skips", "discard pile. Every"]),
    (
        {"advance": Advance.EVERY_HAND},
        "Who wins",
        "The lowest total after",
        ["completes the last phase", "same phase again", "take no points", "the lowest phase"],
    ),
    (
        {"advance": Advance.ANY_ORDER},
        "Who wins",
        "Whoever first completes all",
        ["completes the last phase", "same phase again", "lay your whole phase"],
    ),
]


def test_every_rule_and_each_of_its_choices_is_among_those_cases():
    tried = {pair for rules, *_ in OVERRULED for pair in rules.items()}
    assert {name for name, _ in tried} == {"advance", *HOUSE_RULES} - {"rulings"}
    for name, choices in (("advance", Advance), ("skips", Skips), ("box", Box)):
        assert {(name, choice) for choice in list(choices)[1:]} <= tried


@pytest.mark.parametrize(("rules", "question", "starts", "overruled"), OVERRULED, ids=str)
def test_a_rule_in_force_comes_first_and_nothing_contradicts_it(
    ana, rules, question, starts, overruled
):
    def everything(variant):
        page = ana.get("/list", params=link_values(variant))
        return f"{text_of(page)} {re.findall('aria-label=.([a-z]+)', page.text)}"

    [answer] = [answer for asked, answer in ask(ana, **rules).items() if question in asked]
    assert answer.startswith(f"This game {starts}")
    classic, page = everything(Variant()), everything(Variant(**rules))
    for words in overruled:
        assert words in classic
        assert words not in page


@pytest.mark.parametrize("box", list(Box)[1:])
def test_a_box_played_by_its_own_rules_has_no_exceptions(ana, box):
    page = text_of(ana.get("/phases/answers", params=link_values(BOXES[box])))
    assert page.count("It is played with this box") == page.count("with this box. ") == 1


def test_moving_on_after_misses_is_left_out_where_it_has_no_meaning(ana):
    answers = ask(ana, advance=Advance.ANY_ORDER, move_on_after=2)
    assert not re.search(r"\bmiss", " ".join(answers.values()))


@pytest.mark.parametrize("address", ["/list", "/phases/card"])
def test_the_reference_and_the_card_list_every_rule_in_force(ana, address):
    variant = Variant(**{name: UNUSUAL[name] for name in UNUSUAL if name != "count_points"})
    variant = replace(variant, advance=Advance.WHEN_MADE)
    page = ana.get(address, params=link_values(variant))
    listed = text_in(re.search(r'(?s)<ul class="agreed">.*?</ul>', page.text)[0])
    for words in (
        *("Wild costs 20", "Skip costs 20", "must discard", "10 points off", "3 misses"),
        *("Two decks", "next player", "German box", *variant.rulings),
    ):
        assert words in listed


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("decks=2", "That is with 216 cards, of which 16 are Wilds and 8 are Skips."),
        ("box=masters", "That is with 106 cards, of which 8 are Wilds and 2 are Skips."),
        ("box=master", "That is with classic cards. The Master deck differs"),
    ],
)
def test_odds_say_which_deck_they_are_for(ana, rules, words):
    page = ana.get(f"/list?phases=1;color+run+4&{rules}")
    assert words in text_of(page)
    assert words in ana.read(html.unescape(re.search(r'href="(/phases/one.*?)"', page.text)[1]))
