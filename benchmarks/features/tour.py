"""Each feature, described once for both hosts: its name, its address and what must come of it."""

import json
import secrets
from collections.abc import Callable
from datetime import date, timedelta

from .family import DRAWN, GROUPS, PLAYERS, Family, Games
from .phone import JSON, STREAM, Phone

HAND = "R7+B7+G7+Y2+B3+R5+R11+G12+Y12+W"
PAGES = (
    ("Home", "", "Ana"),
    ("History", "history", "Ana"),
    ("History, searched", "history?q=ana", "Ana"),
    ("Records", "records", "Ana"),
    ("A player's record", "records/player?name=Ana", "Games with Ana"),
    ("Phases", "phases", "2 sets of 3"),
    ("A question about the rules", "phases/answers?q=skip", "Skip"),
    ("The card to print", "phases/card", "2 sets of 3"),
    ("Check my hand", f"check?phase=2&cards={HAND}", "R7"),
    ("Lists", "lists", "Master"),
    ("A shared list", "list?phases=set+5;run+6", "Run of 6"),
    ("A blank sheet", "blank-sheet", "<table"),
    ("The manifest", "manifest.webmanifest", "icons"),
    ("Open a file", "open", 'type="file"'),
    ("The board, not yet cached", "{game}", "Flo"),
    ("The board", "{game}", "Flo"),
    ("Sheet", "{game}sheet", "Flo"),
    ("Big screen", "{game}tv", "Flo"),
    ("Changes", "{game}changes", "Flo"),
    ("Changes, all of them", "{game}changes?all", "Flo"),
    ("Story", "{game}story", "Flo"),
    ("Print", "{game}print", "Flo"),
    ("A game's phases", "{game}phases", "Flo"),
    ("Check my hand in a game", f"{{game}}check?cards={HAND}", "R7"),
    ("A game as CSV", "{game}sheet.csv", "Flo"),
    ("More", "{game}more", "Download CSV"),
)
AFTER_A_PAUSE = "A tap, after a short pause"
PAINTED = ("Home", "History", "Records", "The board", "Sheet", "Big screen", "Story", "Print")


def take(ana: Phone, family: Family, new_phone: Callable[[], Phone] | None) -> None:
    for number, games in enumerate(family.rounds):
        pages(ana, games.playing)
        scoring(ana, games.playing, family.size.hands)
        playing(ana, games.digital, family)
        if new_phone:
            guest = new_phone()
            joining(ana, guest, games)
            sharing(ana, guest)
            guest.context.close()
        ending(ana, games)
        starting(ana, number)
        lists(ana, number)
        book(ana, number)
    whole_book(ana, family)


def pages(ana: Phone, game: str) -> None:
    for name, path, shows in PAGES:
        ana.get(name, path.format(game=game), shows)
    ana.get("A script", ana.find(r'src="/(static/[^"]+\.js)"'), "const")
    ana.get("The board's live update", game, "Flo", STREAM)
    ana.get("The sheet's live update", f"{game}sheet", "Flo", STREAM)
    ana.get("The big screen's live update", f"{game}tv", "Flo", STREAM)
    for name, path, shows in PAGES:
        if name in PAINTED:
            ana.paint(f"{name}, until painted", path.format(game=game), shows)


def scoring(ana: Phone, game: str, hands: int) -> None:
    ana.get("A game's file", f"{game}game.json", "Flo")
    file = json.loads(ana.text)
    taps = [*["A tap"] * (PLAYERS - 2), AFTER_A_PAUSE, "A hand's last tap"]
    for player, name in enumerate(taps):
        if name == AFTER_A_PAUSE:
            # By now the pocket edition has begun to draw the pages that it keeps.
            ana.page.wait_for_timeout(410)
        entries = {str(player): "x60" if player else "m0"}
        ana.tap(name, game, id=str(player), hand=hands + 1, entries=entries, expected={})
    ana.get("", game, f'data-open-hand="{hands + 2}"')
    ana.post("Undo", f"{game}undo", f'data-open-hand="{hands + 1}"')
    ana.get("A hand's form", f"{game}hand/1", "Flo")
    ana.post("Correct hand 1", f"{game}hand/1", "Flo", **{"rows-1-points": 155})
    ana.post("Delete hand 1", f"{game}hand/1", "Flo", delete="")
    ana.post("Undo that", f"{game}undo", "Flo")
    ana.get("Adjusting's form", f"{game}adjust/1", "Ben")
    ana.post("Adjust a total", f"{game}adjust/1", "Ben", points=10)
    ana.get("Players", f"{game}players", "Flo")
    ana.post("Rename a player", f"{game}players/5", "Florence", new_name="Florence")
    ana.post("Move a seat", f"{game}players/1", "Ben", action="down")
    ana.post("Sit out", f"{game}players/2", "Come back", action="sit_out")
    ana.post("A late player", f"{game}players", "Gus", name="Gus")
    ana.get("A game's rules", f"{game}rules", "Wild")
    ana.post("Change its rules", f"{game}rules", "Gus", wild_points=20)
    ana.get("A game's name", f"{game}name", "Note")
    ana.post("Name it", f"{game}name", "Sunday", title="Sunday")
    ana.post("Open an older copy", "open", "Sunday", file=json.dumps(file))
    file["hands"][0]["Ben"]["points"] = 165
    ana.post("Open a copy that differs", "open", "Keep mine", file=json.dumps(file))
    ana.get("Copies that differ", "open/copies", "Keep mine")
    ana.post("Take the file's copy", f"{game}copy", "Flo", keep="file")
    open_as_new(ana, "Open a new game's file", file, game)


def playing(ana: Phone, game: str, family: Family) -> None:
    deals = family.size.deals
    ana.get("The digital table", f"{game}table", "data-position")
    ana.post("Restart the timer", f"{game}timer", "data-position")
    ana.get("Seats", f"{game}seats", "Flo")
    ana.post("Change the settings", f"{game}seats", "data-position", turn_seconds=0)
    ana.post("Show my cards", f"{game}look", 'data-card="R7"', player=family.starter)
    ana.post("Hide them", f"{game}hide", 'data-shown=""')
    ana.post("", f"{game}look", 'data-card="R7"', player=family.starter)
    ana.post("Draw", f"{game}move", f'data-card="{DRAWN}"', move="draw")
    ana.get("The table's live update", f"{game}table", DRAWN, STREAM)
    ana.post("A hint, with the phase in hand", f"{game}hint", "words", JSON)
    ana.post("Ways to lay down", f"{game}ways", "lay ", JSON, cards=GROUPS.replace("/", ""))
    ana.post("Lay down", f"{game}move", DRAWN, move=f"lay {family.step} {GROUPS}")
    ana.post("Go out", f"{game}move", "next-hand", move=f"discard {DRAWN}")
    ana.post("The next hand", f"{game}next-hand", f'data-position="{deals + 2}.0"')
    ana.post("", f"{game}look", "data-card")
    ana.post("A hint, on drawing", f"{game}hint", "words", JSON)
    ana.post("", f"{game}move", "data-card", move="draw")
    ana.post("A hint, on discarding", f"{game}hint", "words", JSON)
    ana.paint("The digital table, until painted", f"{game}table", "data-card")
    ana.get("", f"{game}seats", "Flo")
    ana.post("Rename a seat", f"{game}rename/5", "Florence", name="Florence")
    ana.post("Give a seat to a computer", f"{game}seats/{family.starter}", "computer", to="hard")
    ana.get("Finished hands", f"{game}hands", f"hands/{deals}")
    ana.get("A hand's replay", f"{game}hands/{deals}?move=30", "Move 30 of")
    ana.get("Its marks", f"{game}hands/{deals}/marks", "Ana")
    ana.get("A digital game's file", f"{game}game.json", '"deals"')
    file = json.loads(ana.text)
    # Or a computer would play on while the rest is timed.
    file["digital"].pop("computers", None)
    open_as_new(ana, "Open a digital game's file", file, game)


def open_as_new(ana: Phone, name: str, file: dict[str, object], old: str) -> None:
    file = file | {"id": secrets.token_hex(16)}
    del file["history"]
    ana.post(name, "open", "data-game", file=json.dumps(file))
    assert not ana.path.startswith(old), name


def joining(ana: Phone, guest: Phone, games: Games) -> None:
    game, digital = games.playing, games.digital
    ana.get("The service worker", "service-worker.js", "self.plan")
    ana.get("The offline page", "offline", "connection")
    ana.get("Invite", f"{game}invite", "join-link")
    ana.post("Replace the links", f"{game}invite/replace", "join-link")
    ana.post("Renew the code", f"{game}invite/code", 'id="code"')
    guest.get("The TV's code form", "tv", "TV code")
    guest.post("Watch by TV code", "tv", "Flo", code=ana.find('id="tv-code">(.*?)<'))
    guest.get("The code form", "join", "Game code")
    guest.post("Join by code", "join", "Flo", code=ana.find('id="code">(.*?)<'))
    guest.post("Say who I am", f"{game}who", "Ben", player=1)
    ana.get("", f"{game}invite", "2 phones")
    ana.post("Remove a phone", f"{game}invite/remove", "was removed")
    ana.post("Let it back in", f"{game}invite/restore", "2 phones")
    ana.post("", f"{digital}seats/5", "Florence", to="open")
    ana.get("", f"{digital}invite", "join-link")
    guest.get("Join by link", ana.find(r'id="join-link" href="[^"]*/(join/[^"]+)"'), "sit/5")
    guest.post("Take a seat", f"{digital}sit/5", 'data-shown="5"')
    guest.get("My seat", f"{digital}seat", "leave")
    guest.post("Leave it", f"{digital}leave", "ask-back")
    guest.post("", f"{digital}ask-back/5", 'data-shown="5"')


def sharing(ana: Phone, guest: Phone) -> None:
    ana.post("Replace the book's link", "book/link", "The link is new")
    link = ana.find(r'id="book-link" href="[^"]*/(book/[^"]+)"')
    guest.get("Open a book's link", link, "<form")
    guest.post("Join the book", link, "Ana")
    guest.post("Name a phone", "book/phones/name", "2 phones", phone_name="Guest")
    ana.get("", "book", "Take over")
    ana.post("Take over its seats", "book/phones/seats", "The seats are on this phone")
    ana.post("Remove it from the book", "book/phones/remove", "was removed")
    ana.post("Undo that removal", "book/phones/restore", "2 phones")
    guest.post("Leave the book", "book/leave", "1 phone has")


def ending(ana: Phone, games: Games) -> None:
    game, tied = games.playing, games.tied
    ana.get("", f"{game}more", "/end")
    ana.post("End early", f"{game}end", "play-on|rematch")
    ana.post("Play on", f"{game}play-on", "data-open-hand")
    ana.get("", tied, "tie-break")
    ana.post("Record a tie-break", f"{tied}tie-break", "Ana wins", winner=0)
    ana.get("New records", f"{tied}new-records", '^"', JSON)
    ana.post("Rematch", f"{tied}rematch", 'data-open-hand="1"')
    ana.get("Follow to it", f"{tied}follow", 'data-open-hand="1"')
    ana.post("Delete a game", f"{tied}delete", "history/restore")
    ana.get("Removed games", "history/removed", "history/restore")
    ana.post("Restore it", "history/restore", "History", game=tied.split("/")[1])
    ana.get("", tied, "Ana wins")
    ana.post("Delete it from History", "history/remove", "history/restore", game=tied.split("/")[1])


def starting(ana: Phone, number: int) -> None:
    names = {f"players-{place}": f"Guest {place}" for place in range(PLAYERS)}
    ana.get("Set up real cards", "new", "players-0")
    ana.post("Start that game", "new", "Guest 5", **names)
    ana.get("Set up a digital game", "play", "your_name")
    ana.post("Start it", "play", "data-card", your_name="Ana")
    game = ana.path.removesuffix("table")
    ana.post("", f"{game}seats/0", 'data-shown=""', to="easy")
    ana.post("Ask for a seat back", f"{game}ask-back/0", 'data-shown="0"')
    ana.post("Start the lesson", "learn", "data-card")
    ana.get("The deal of the day", "daily", "your_name")
    ana.post("Start that deal", "daily", "data-card", your_name=f"Ana {number}")


def lists(ana: Phone, number: int) -> None:
    """Each round asks for other odds and another seed, since both are cached."""
    name, phases = f"Ours {number}", "set 5;run 6;color 5;color run 4;even-odd 8"
    ana.get("A custom phase's odds", f"phases/one?phase=color+run+{4 + number}%2Bset+3", "%")
    ana.get("A surprise list", f"lists/random?seed={number}", f"Surprise list {number}")
    ana.get("The list editor", f"lists/edit?phases={phases}", "run of 6")
    ana.get("A tap in it", f"lists/edit?phases={phases}&at=0&tap=group:run+4", "run of 4", JSON)
    ana.post("Save a list", "lists/edit", "Saved in your book", name=name, save="")
    ana.get("", ana.find(r'href="/(lists/edit\?[^"]+)"'), name)
    ana.post("Save over it", "lists/edit", "earlier version", phases="run 9", save="")
    ana.post("Revert it", "lists/revert", "Run of 6")
    ana.get("", "lists", name)
    ana.post("Delete a list", "lists/delete", "was deleted")
    ana.post("Restore the list", "lists/restore", name)


def book(ana: Phone, number: int) -> None:
    anna = f"Anna {number}"
    people = {"people-0-called": anna, "people-0-total": 95, "people-1-called": "Ben"}
    ana.get("The form for paper", "paper", "people-0-called")
    ana.post("Add a game from paper", "paper", anna, winner=0, **people)
    paper = f"g/{ana.path.partition('after=')[2]}/paper"
    ana.get("Its form", paper, anna)
    ana.post("Correct it", paper, "115", **{"people-0-total": 115})
    ana.post("Merge two names", "records/merge", f"{anna} counts as Ana", name="Ana", other=anna)
    ana.post("Separate them", "records/separate", anna, other=anna)
    ana.get("The book", "book", "book/name")
    ana.post("Name the book", "book/name", "The name is saved", name=f"Book {number}")


def whole_book(ana: Phone, family: Family) -> None:
    """Only once, since these take seconds and would change the size of the book."""
    ana.page.goto(f"{ana.site}history")
    with (
        ana.using("Download everything", "get", "everything.json"),
        ana.page.expect_download() as download,
    ):
        ana.page.get_by_role("link", name="Download everything").click()
    assert len(json.loads(download.value.path().read_bytes())["games"]) > family.size.games
    open_everything(ana, family, "Open everything again", "games were here already")
    days = (date(2010, 1, 1) + timedelta(n) for n in range(family.size.games))
    rows = [f"{day},{day.day * 5},125,200,90,310,65,Flo" for day in days]
    spreadsheet = "\n".join(["Date,Ana,Ben,Cy,Di,Eli,Flo,Winner", *rows])
    imported = f"{family.size.games:,} games were imported"
    ana.get("Open a spreadsheet", "spreadsheet", "Preview")
    ana.post("Preview a book's worth of rows", "spreadsheet", "Import", file=spreadsheet)
    ana.post("Import them", "spreadsheet", imported)
    ana.post("Undo the import", "spreadsheet/undo", "The import was undone")
    ana.post("Redo it", "spreadsheet/redo", imported)


def open_everything(phone: Phone, family: Family, name: str, shows: str) -> None:
    phone.page.goto(f"{phone.site}open")
    phone.page.locator("[type=file]").set_input_files(family.folder / "everything.json")
    with phone.using(name, "post", "open"):
        phone.page.get_by_role("button", name="Open").click()
        phone.page.get_by_role("heading", name="File opened").wait_for()
    assert shows in phone.page.inner_text("main"), name
    phone.rest()
