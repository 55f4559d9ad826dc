import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules import CLASSIC, DECK, helpful_cards
from scorekeeper.rules.cards import NUMBER_CARDS
from scorekeeper.rules.phase_lists import MASTER
from scorekeeper.web.checker.hand_check import verdict
from tests.support.person import attribute, text_in, text_of


def check(person, cards, page="/check", **values):
    return person.get(page, params={"cards": cards, **values})


def result(response):
    markup = re.search(r'(?s)<section id="verdict".*?</section>', response.text)[0]
    return text_in(markup)


def held(response):
    return " ".join(re.findall(r'value="remove:(\w+)"', response.text))


def picked(response):
    return html.unescape(re.search(r" selected>(.*?)</option>", response.text)[1])


def test_a_hand_that_holds_the_phase_is_shown_laid_down(ana):
    response = check(ana, "r7, b7 g7 Y3 W R5 B6 S R12", phase=2)
    assert (
        result(response) == "✓ You can lay it down 7 7 7 3 W 4 5 6 The rest would cost 25 points."
    )
    assert "Points in hand 80" in text_of(response)


@pytest.mark.parametrize(
    ("cards", "phase", "words"),
    [
        ("R7 B7 G3 Y4 R5", 2, "2 cards missing These would help: Any 2, 6, or 7 W"),
        ("R1 R2 R9 R9 R11 W B3", 8, "1 card missing These would help: Any red W"),
        ("W W W W W W W", 4, "1 card missing These would help: Any number card"),
    ],
)
def test_a_hand_that_falls_short_is_told_what_would_help(ana, cards, phase, words):
    assert result(check(ana, cards, phase=phase)) == words


@given(st.permutations(DECK), st.integers(1, 11), st.sampled_from(CLASSIC + MASTER))
def test_the_short_way_of_saying_what_helps_names_exactly_the_helpful_cards(deck, size, phase):
    cards = deck[:size]
    told = verdict(cards, phase).help
    named = {
        card
        for card in NUMBER_CARDS
        if cards.count(card) < card.copies
        and (told.any_number or card.number in told.numbers or card.color in told.colors)
    }
    assert named | set(told.cards) == set(helpful_cards(cards, phase))


@pytest.mark.parametrize(
    ("cards", "kept", "reason"),
    [
        ("R7 R7 R7 B2", "R7 R7 B2", "The deck has only 2 copies of red 7."),
        ("S S S S S", "S S S S", "The deck has only 4 copies of Skip."),
        ("R7 R13 W", "R7 W", "“R13” is not a card."),
        ("W W W W W W W W S S S R1", "W W W W W W W W S S S", "A hand has at most 11 cards"),
    ],
)
def test_a_refused_card_leaves_the_rest_of_the_hand(ana, cards, kept, reason):
    response = check(ana, cards)
    assert (response.status_code, held(response)) == (422, kept)
    assert reason in result(response)


def test_taps_apply_in_order_and_the_address_keeps_the_outcome(ana):
    response = check(ana, "R7 B2", tap=["add:W", "remove:R7", "remove:G1", "add:S"], phase=3)
    assert attribute(response, "data-address") == "/check?phase=3&cards=B2+W+S"


def test_clearing_twice_can_still_be_undone(ana):
    response = check(ana, "R7 B2", tap=["clear", "clear"])
    assert held(response) == ""
    assert 'value="add:R7 B2">Undo' in response.text


@pytest.mark.parametrize("phase", [0, 11, -1, 10**30])
def test_a_phase_outside_the_list_keeps_the_cards(ana, phase):
    response = check(ana, "R7", phase=phase)
    assert "That phase is not in this list." in result(response)
    assert held(response) == "R7"


def test_more_taps_than_a_person_could_make_are_refused(ana):
    assert check(ana, "", tap=["clear"] * 201).status_code == 400


def test_in_a_game_it_starts_on_this_phones_phase_and_counts_the_games_wild(ana):
    ana.start(variant="even", wild_points=20)
    ana.score("x85 m0")
    assert picked(ana.get("check")) == "Phase 2 · Set of 3 + run of 4"
    ana.post("who", player=1)
    response = check(ana, "W R1", "check")
    assert picked(response) == "Phase 4 · Run of 7"
    assert "Points in hand 25" in text_of(response)


def test_in_any_order_it_compares_the_phases(ana):
    ana.start(variant="own:set 3;run 4", advance="any_order")
    page = text_of(check(ana, "R7 B7 G7 R8", "check"))
    assert "Phase 1 · Set of 3 · ✓ Phase 2 · Run of 4 · 2 cards missing" in page


def test_in_any_order_it_marks_the_phases_that_this_player_has_made(ana):
    ana.start(variant="own:set 3;run 4;set 4", advance="any_order")
    ana.score("m0@0 m15@1")
    shared = check(ana, "R7 B7 G7", "check", phase=1)
    assert picked(shared) == "Phase 1 · Set of 3 · ✓ · Made by Ana"
    assert result(shared).startswith("Made by Ana ✓ You can lay it down")
    ana.post("who", player=0)
    own = check(ana, "R7 B7 G7", "check", phase=1)
    assert picked(own) == "Phase 1 · Already made · Set of 3"
    assert result(own).startswith("You have already made this phase")
    assert text_of(own).count("Already made") == 1
    assert picked(ana.get("check")) == "Phase 2 · Run of 4"
    ana.undo()
    assert "lready made" not in text_of(check(ana, "R7 B7 G7", "check", phase=1))


@pytest.mark.parametrize(
    ("rules", "cards", "kept"),
    [
        ({"decks": 2}, "R7 R7 R7 R7 R7", "R7 R7 R7 R7"),
        ({"box": "masters"}, "S S S", "S S"),
        ({"box": "masters", "decks": 2}, "S S S S S", "S S S S"),
        ({"box": "master"}, "S S S S S R7 R7 R7", "S S S S S R7 R7 R7"),
    ],
)
def test_it_takes_as_many_copies_as_the_games_cards_have(ana, rules, cards, kept):
    assert held(check(ana, cards, **rules)) == kept


def test_with_two_decks_a_ninth_seven_would_help(ana):
    response = check(ana, "R7 R7 B7 B7 Y7 Y7 G7 G7", phases="set 9", decks=2)
    assert result(response) == "1 card missing These would help: Any 7 W"


def test_it_counts_by_the_games_values_or_not_at_all(ana):
    cards = "R7 B7 G7 R2 B2 G2 S W"
    page = text_of(check(ana, cards, wild=50, skip=5))
    assert "The rest would cost 55 points." in page
    assert "Points in hand 85" in page
    page = text_of(check(ana, cards, count_points="no"))
    assert "You can lay it down" in page
    assert "point" not in page.lower()


def test_the_german_box_has_no_blue(ana):
    response = check(ana, "B1 B2 B9 B9 B11 W R3", phase=8, box="german")
    assert result(response) == "1 card missing These would help: Any purple W"
    assert "blue" not in text_of(response)
