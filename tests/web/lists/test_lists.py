import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.games.book import saved_lists
from scorekeeper.rules.phase_lists import ELEVEN_TO_TWENTY, format_list, parse_list, random_phases
from scorekeeper.web.lists.draft import Draft
from tests.support.books import sharer_of
from tests.support.databases import on_both_databases
from tests.support.person import text_of

TAPS = ["new", "close", "back", "up", "down", "remove", "open:0", "open:2", "open:-1", "open:x"]
TAPS += ["group:set 4", "group:color run 7", "group:", "list:2;4;6", "list:;?;11;x", "what"]


def edit(person, phases, *taps):
    return person.get("/lists/edit", params={"phases": phases, "tap": taps})


def drafted(response):
    return html.unescape(re.search(r'name="phases" value="([^"]*)"', response.text)[1])


def save(person, name, phases="set 3;run 4", **fields):
    return person.post("/lists/edit", save="", name=name, phases=phases, **fields)


def saved_names(person):
    return re.findall(r'"unseen">Delete (.*?)</span>', person.get("/lists").text)


def first_id(person):
    return re.search(r'name="id" value="(\d+)"', person.get("/lists").text)[1]


@pytest.mark.parametrize(
    ("before", "taps", "after"),
    [
        ("", ["new", "group:set 3", "group:color run 4", "new", "close"], "set 3 + color run 4"),
        ("set 3 + run 4", ["open:0", "back"], "set 3"),
        ("set 2;set 3;set 4", ["open:2", "up", "up", "up"], "set 4;set 2;set 3"),
        ("set 2;set 3", ["open:0", "down", "down"], "set 3;set 2"),
        ("2;4;6", ["open:1", "remove"], "2;6"),
        ("4;5", ["open:1", "up"], "run 8;run 7"),
        ("4;5", ["open:0", "group:set 2"], "run 7 + set 2;run 8"),
        ("set 2", ["random:1", "random:7"], format_list(random_phases(7))),
    ],
)
def test_taps_build_a_list(ana, before, taps, after):
    assert drafted(edit(ana, before, *taps)) == after


@pytest.mark.parametrize(
    ("before", "tap", "reason"),
    [
        ("run 7", "group:set 4", "A phase has at most 10 cards, and this one has 11."),
        (" + ".join(["set 2"] * 5), "group:set 2", "A phase has 1 to 5 groups."),
        ("run 7", "group:set 1", "A group needs at least 2 cards."),
        (";".join(["run 7"] * 30), "new", "A list has at most 30 phases."),
    ],
)
def test_an_impossible_tap_is_refused_with_the_reason(ana, before, tap, reason):
    response = edit(ana, before, "open:0", tap)
    assert (response.status_code, drafted(response)) == (422, before)
    assert reason in text_of(response)


def test_one_bad_phase_in_a_link_stays_among_the_others(ana):
    response = edit(ana, "set 3;rum 4;run 5")
    assert drafted(response) == "set 3;rum 4;run 5"
    assert "“rum 4” is not a group" in text_of(response)


@pytest.mark.parametrize("taps", [["open:0", "remove"], ["list:1;2"]])
def test_whatever_erases_a_phase_can_be_undone(ana, taps):
    assert 'value="list:set 3;run 4">Undo' in edit(ana, "set 3;run 4", *taps).text


@given(st.lists(st.sampled_from(TAPS), max_size=25))
def test_no_taps_make_a_list_that_cannot_be_played(taps):
    draft = Draft()
    for tap in taps:
        draft.tap(*tap.partition(":")[::2])
    assert draft.at in (None, *range(len(draft.rows)))
    assert not draft.phases or parse_list(format_list(draft.phases)) == draft.phases


def test_a_saved_list_is_offered_at_set_up_on_that_phone_alone(ana, person):
    assert "Saved in your book" in text_of(save(ana, "  Sunday  night "))
    assert "Sunday night" in ana.read("/new")
    assert "Sunday night" not in person().read("/new")


def test_a_shared_link_opens_on_another_phone_which_can_save_it(ana, person):
    link = re.search(r'id="list-link" href="([^"]+)"', save(ana, "Sunday").text)[1]
    assert html.unescape(link) == "http://table.test/list?name=Sunday&phases=set+3;run+4"
    page = person().read(html.unescape(link))
    assert "Save in your book" in page
    assert "Phase 2 Run of 4" in page


def test_unnamed_lists_are_numbered_and_a_double_tap_saves_once(ana):
    for phases in ("set 3", "set 3", "run 4"):
        save(ana, "", phases)
    assert saved_names(ana) == ["List 2", "List 1"]


def test_saving_counts_the_taps_that_were_still_on_their_way(ana):
    response = save(ana, "Quick", "set 3", tap=["new", "group:run 5"])
    assert response.url.params["phases"] == "set 3;run 5"


def test_editing_a_saved_list_replaces_it(ana):
    save(ana, "Sunday")
    save(ana, "Monday", "run 9", id=first_id(ana))
    assert saved_names(ana) == ["Monday"]
    assert "Monday Run of 9" in ana.read("/lists")


@pytest.mark.parametrize(
    ("name", "phases", "reason"),
    [
        ("SUNDAY", "run 9", "This book already has a list called SUNDAY."),
        ("x" * 41, "run 9", "A list's name has 1 to 40 characters."),
        ("Monday", "?", "Add a phase before you save the list."),
    ],
)
def test_a_refused_save_keeps_the_name_and_the_list(ana, name, phases, reason):
    save(ana, "Sunday")
    response = save(ana, name, phases)
    assert (response.status_code, drafted(response)) == (422, phases)
    assert reason in text_of(response)
    assert f'name="name" value="{name}"' in response.text


def test_a_phone_keeps_a_limited_number_of_lists(ana, monkeypatch):
    monkeypatch.setattr(saved_lists, "MAX_LISTS", 2)
    save(ana, "One")
    save(ana, "Two")
    assert "A book keeps up to 2 lists." in text_of(save(ana, "Three"))
    assert save(ana, "Three", id=first_id(ana)).status_code == 200


def test_deleting_can_be_undone(ana):
    save(ana, "Sunday")
    list_id = first_id(ana)
    assert "Sunday was deleted. Undo" in text_of(ana.post("/lists/delete", id=list_id))
    assert saved_names(ana) == []
    ana.post("/lists/restore", id=list_id)
    assert saved_names(ana) == ["Sunday"]


def test_another_phone_cannot_change_delete_or_see_a_list(ana, person):
    save(ana, "Sunday")
    ben, list_id = person(), first_id(ana)
    save(ben, "Mine", id=list_id)
    for target in (list_id, 10**30, "x"):
        assert ben.post("/lists/delete", id=target).status_code == 200
    assert (saved_names(ana), saved_names(ben)) == (["Sunday"], ["Mine"])
    ana.post("/lists/delete", id=list_id)
    assert "Sunday" not in ben.read(f"/lists?deleted={list_id}")


def test_a_name_stays_text(ana):
    pages = [save(ana, "<i>%(x)s"), ana.get("/lists"), ana.get("/lists/edit")]
    assert all("&lt;i&gt;%(x)s" in page.text and "<i>%" not in page.text for page in pages)


def test_a_seed_always_gives_the_same_surprise(ana):
    link = ana.get("/lists/random?seed=7&count=4").url.params
    assert (link["name"], parse_list(link["phases"])) == ("Surprise list 7", random_phases(7, 4))


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("seed=abc", "A seed is a whole number from 0 to 999999."),
        ("seed=1000000", "A seed is a whole number from 0 to 999999."),
        ("count=31", "A random list has 1 to 30 phases."),
    ],
)
def test_a_bad_surprise_is_refused_with_the_reason(ana, query, reason):
    response = ana.get(f"/lists/random?{query}")
    assert response.status_code == 422
    assert reason in text_of(response)


@pytest.mark.parametrize(
    ("phases", "numbers"),
    [
        (format_list(ELEVEN_TO_TWENTY), range(11, 21)),
        ("2;set 4;run 5", (1, 2, 3)),
        ("2;4;6", (2, 4, 6)),
        ("6;4", (1, 2)),
    ],
)
@pytest.mark.parametrize("path", ["/list", "/lists/edit", "/check"])
def test_every_page_numbers_a_list_one_way(ana, path, phases, numbers):
    page = ana.get(path, params={"phases": phases}).text
    shown = re.findall(r"Phase </span>(\d+)|<option[^>]*>Phase (\d+)", page)
    assert [int("".join(number)) for number in shown] == list(numbers)


def test_a_line_that_cannot_be_read_keeps_its_place_until_it_is_fixed(ana):
    typed = "1. Zwei Drillinge\r\n2. run of <b>\r\n3. a pair"
    pasted = ana.post("/lists/edit", read="", phases="run 9", typed=typed)
    phases = drafted(pasted)
    assert phases == "run 9;set 3 + set 3;2. run of <b>;set 2"
    assert "<b>”" not in pasted.text
    assert "Fix or remove phase 3 before you save." in text_of(save(ana, "Mine", phases))
    fixed = ana.post("/lists/edit", read="", phases=phases, **{"line-2": "2. run of five"})
    assert drafted(fixed) == "run 9;set 3 + set 3;run 5;set 2"
    emptied = ana.post("/lists/edit", read="", phases=phases, **{"line-2": ""})
    assert drafted(emptied) == "run 9;set 3 + set 3;set 2"
    assert saved_names(ana) == []


@pytest.mark.parametrize(
    ("phases", "fields"), [("run 4", {"typed": "a pair"}), ("run 4;pear", {"line-1": "pair"})]
)
def test_words_are_shown_as_cards_before_they_are_saved(ana, phases, fields):
    response = save(ana, "Mine", phases, **fields)
    assert (drafted(response), saved_names(ana)) == ("run 4;set 2", [])
    assert "Not saved yet." in text_of(response)


@pytest.mark.parametrize(
    ("typed", "reason"), [("a pair\n" * 30, "at most 30 phases"), ("x" * 3001, "3000 characters")]
)
def test_too_long_a_list_stays_in_its_box(ana, typed, reason):
    response = ana.post("/lists/edit", read="", phases="run 9", typed=typed)
    assert (response.status_code, drafted(response)) == (422, "run 9")
    assert reason in text_of(response)
    assert f">{typed}</textarea>" in response.text


def test_a_list_saved_again_without_its_name_is_not_a_second_list(ana):
    save(ana, "Sunday")
    assert "Saved in your book" in text_of(save(ana, ""))
    assert saved_names(ana) == ["Sunday"]


@pytest.mark.parametrize(("name", "listed"), [("Sunday", "Sunday"), ("", "List 1")])
def test_back_a_change_and_save_replaces_the_list_and_can_be_undone(ana, name, listed):
    visit = re.search('name="visit" value="(.*?)"', ana.get("/lists/edit").text)[1]
    assert "Undo" not in text_of(save(ana, name, "set 3", visit=visit))
    changed = save(ana, name, "set 9", visit=visit)
    assert (saved_names(ana), "Set of 9" in ana.read("/lists")) == ([listed], True)
    ana.post(undo_on(changed))
    assert (saved_names(ana), "Set of 9" in ana.read("/lists")) == ([listed], False)
    save(ana, "Another", "run 8", visit=visit)
    assert saved_names(ana) == ["Another", listed]


def undo_on(page):
    return html.unescape(re.search('action="(/lists/revert.*?)"', page.text)[1])


def test_a_list_that_was_renamed_and_changed_gets_its_phases_back(ana):
    save(ana, "Sunday", "set 3")
    ana.post(undo_on(save(ana, "Monday", "run 9", id=first_id(ana))))
    assert "Monday Set of 3" in ana.read("/lists")


def test_an_undo_does_not_wipe_out_what_another_phone_saved_since(ana, person):
    save(ana, "Sunday", "set 3")
    undo = undo_on(save(ana, "Sunday", "set 4", id=first_id(ana)))
    save(sharer_of(ana, person), "Sunday", "set 5", id=first_id(ana))
    assert "has been changed since" in text_of(ana.post(undo))
    assert "Sunday Set of 5" in ana.read("/lists")


@on_both_databases
def test_phones_that_save_one_list_at_once_make_one_list(ana, person):
    phones = [sharer_of(ana, person) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        for name in "ABCDE":
            list(pool.map(save, phones, name * 4))
    assert saved_names(ana) == list("EDCBA")


def test_a_refused_save_changes_language_with_its_list(ana):
    refused = save(ana, "Mine", "run 9;pear")
    german = ana.get(html.unescape(re.search(r'href="([^"]+)" lang="de"', refused.text)[1]))
    assert drafted(german) == "run 9;pear"
    assert 'name="name" value="Mine"' in german.text


def hidden_fields(response):
    fields = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', response.text)
    return {name: html.unescape(value) for name, value in fields if name != "csrf_token"}


def test_saving_and_editing_a_list_keep_its_house_rules(ana):
    rules = {"advance": "any_order", "wild": "20", "rulings": "No phones.\nBe kind."}
    shared = ana.get("/list", params={"name": "Ours", **rules})
    assert "A Wild costs 20 points" in text_of(shared).partition("Keep score")[0]
    kept = ana.post("/lists/edit", **hidden_fields(shared))
    editor = ana.get(html.unescape(re.search(r'href="([^"]+)">Edit<', kept.text)[1]))
    edited = ana.post("/lists/edit", save="", name="Ours", tap="list:2;4", **hidden_fields(editor))
    assert dict(edited.url.params) == {"name": "Ours", "phases": "2;4", **rules}
    assert saved_names(ana) == ["Ours"]
