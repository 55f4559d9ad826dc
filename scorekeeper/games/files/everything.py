"""A whole book as a book file, and a book file merged into a book."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import select, update

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import MAX_NAME_LENGTH, check_names, name_key, tidy
from scorekeeper.rules.sheet import new_sheet
from scorekeeper.rules.variants import Variant
from scorekeeper.store.models import BookRow, GameRow, db

from ..book.cover import book_name, name_from
from ..book.people import adopt, people_of
from ..book.saved_lists import lists_of, open_rules
from ..core.books import book_of, games_in
from ..core.game import Role
from .book_file import RULES_KEYS, BookFile, FileName, game_fault, variant_in
from .bulk import batches
from .copies import copies_where
from .file_sheet import file_of
from .game_file import FileError, GameFile, checked
from .import_export import file_of_copy
from .merging import Fate, merge

FAULTS_TOLD = 10


class Piece(NamedTuple):
    """Some of a book file's text. The next piece starts `after` this one's last game."""

    text: str
    after: int
    done: int
    total: int


def pieces(device: str, after: int = 0) -> Iterator[Piece]:
    """Joined, they are the file. It holds no link, and nothing of a hand in play."""
    listed = select(GameRow.id, GameRow.uid).where(games_in(device)).order_by(GameRow.id)
    games = db.session.execute(listed).all()
    firsts = set({game.uid: game.id for game in reversed(games)}.values())
    rest = [game.id for game in games if game.id > after]
    done, text = len(games) - len(rest), "" if after else _head(device)
    for batch in batches(rest):
        for copy in copies_where(GameRow.id.in_(batch)):
            file = file_of_copy(copy, beside=copy.row.id not in firsts)
            text += (",\n" if after else "\n") + file.model_dump_json(exclude_defaults=True)
            after = copy.row.id
        done += len(batch)
        if done < len(games):
            yield Piece(text, after, done, len(games))
            text = ""
    yield Piece(text + "\n]}\n", after, done, done)


def _head(device: str) -> str:
    rules = (file_of(new_sheet(["A", "B"], row.variant)) for row in reversed(lists_of(device)))
    aliases = sorted(people_of(device).aliases.items())
    book = BookFile(
        format=1,
        name=book_name(device) or "",
        saved_rules=[
            each.model_dump(mode="json", include=RULES_KEYS, exclude_defaults=True)
            for each in rules
        ],
        names=[FileName(name=key, counts_as=name) for key, name in aliases],
        games=[],
    )
    return book.model_dump_json(exclude_defaults=True).removesuffix("]}")


@dataclass
class Outcome:
    """`counts` has each fate, and "rules", "numbered", "gone", "names" and "faults".

    Saved rules were `numbered` if their name was taken, and stay `gone` if the book once had them.
    """

    counts: Counter[str] = field(default_factory=Counter)
    updated: list[str] = field(default_factory=list)
    numbered: list[str] = field(default_factory=list)
    gone: list[Variant] = field(default_factory=list)
    faults: list[RuleError] = field(default_factory=list)

    def refuse(self, fault: RuleError) -> None:
        self.counts["faults"] += 1
        if len(self.faults) < FAULTS_TOLD:
            self.faults.append(fault)


def open_book(book: BookFile, device: str, keeper: Role, before: int = 0) -> Outcome:
    """What is here stays. The games may be part of a file, with this many `before` them."""
    outcome = Outcome()
    if name := name_from(tidy(book.name[:1000])[:MAX_NAME_LENGTH]):
        unnamed = update(BookRow).filter_by(id=book_of(device), name=None)
        db.session.execute(unnamed.values(name=name))
        db.session.commit()
    _open_rules(book.saved_rules, device, outcome)
    _open_names(book.names, device, outcome)
    for batch in batches(enumerate(book.games, before + 1)):
        files = {}
        for number, game in batch:
            try:
                files[number] = checked(GameFile, game)
            except RuleError as error:
                outcome.refuse(game_fault(number, game, error))
        for number, merged in zip(files, merge(list(files.values()), device, keeper), strict=True):
            if isinstance(merged, RuleError):
                outcome.refuse(game_fault(number, book.games[number - before - 1], merged))
                continue
            outcome.counts[merged.fate] += 1
            if merged.fate is Fate.UPDATED:
                outcome.updated.append(merged.address)
    return outcome


def _open_rules(saved: list[dict[str, Any]], device: str, outcome: Outcome) -> None:
    variants = {}
    for number, rules in enumerate(saved, 1):
        try:
            variants[number] = variant_in(rules)
        except RuleError as error:
            outcome.refuse(FileError(f"saved_rules #{number}", error))
    if variants:
        added, outcome.numbered, outcome.gone, faults = open_rules(device, variants)
        outcome.counts += Counter(
            rules=len(added), numbered=len(outcome.numbered), gone=len(outcome.gone)
        )
        for number, fault in faults.items():
            outcome.refuse(FileError(f"saved_rules #{number}", fault))


def _open_names(names: list[FileName], device: str, outcome: Outcome) -> None:
    merges = []
    for number, each in enumerate(names, 1):
        key, name = name_key(each.name), tidy(each.counts_as[:1000])
        try:
            check_names([name])
        except RuleError as error:
            outcome.refuse(FileError(f"names #{number}", error))
        else:
            merges += [(key, name)] if key else []
    if merges:
        outcome.counts += Counter(names=adopt(book_of(device), merges))
        db.session.commit()
