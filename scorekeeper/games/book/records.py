"""Each person's record over a device's finished games."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import compress
from math import inf
from operator import attrgetter
from typing import Any, NamedTuple

from scorekeeper.rules import CLASSIC, Phase, RuleError, parse_phase
from scorekeeper.rules.names import name_key
from scorekeeper.rules.story.results import Result

from ..core.days import with_their_days
from ..core.summary import attempts_in, take_results
from .colors import Palette, keep_colors, palette_of
from .listing import games_of
from .people import count_apart, count_as, people_of

_NAME = attrgetter("name")


class Played(NamedTuple):
    """One finished game. `results` is by person, and `solo` means alone against computers."""

    row: Any
    day: date
    summary: dict[str, Any]
    results: dict[str, Result]
    solo: bool


class Attempts(NamedTuple):
    """`number` is a classic phase's own."""

    phase: Phase
    number: int | None
    tries: int
    made: int


class Rivalry(NamedTuple):
    name: str
    ahead: int
    level: int
    behind: int

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass
class Record:
    """`hands` counts only those of games with points, as `points` and `outs` do."""

    person: str
    name: str
    among: Sequence[Played]
    games: int
    wins: int
    hands: int
    points: int
    outs: int

    @cached_property
    def played(self) -> list[Played]:
        return [game for game in self.among if self.person in game.results]

    @property
    def points_a_hand(self) -> float:
        return self.points / self.hands if self.hands else inf

    def attempts(self) -> list[Attempts]:
        """The classic phases in their order, then the others, most tried first."""
        counts: dict[str, list[int]] = defaultdict(lambda: [0, 0])
        games = ((game.summary, game.results[self.person].name) for game in self.played)
        for text, tries, made in attempts_in(games):
            counts[text][0] += tries
            counts[text][1] += made
        numbers = {str(phase): number for number, phase in enumerate(CLASSIC, 1)}
        found = [Attempts(parse_phase(t), numbers.get(t), *c) for t, c in counts.items() if c[0]]
        return sorted(found, key=lambda row: (row.number is None, row.number, -row.tries))


class Records:
    """Read in two queries, however many games there are."""

    def __init__(self, device: str) -> None:
        self.device = device
        self.people = people_of(device)
        self.rows = games_of(device)
        self._spellings: Counter[str] = Counter()
        self.played = list(self._finished_games())

    def _finished_games(self) -> Iterator[Played]:
        """The oldest first."""
        # A game and its imported copy share a uid. The one changed last counts.
        finished = {row.uid: row for row in reversed(self.rows) if row.summary.get("results")}
        names: list[str] = []
        for day, row in with_their_days(finished.values()):
            summary = row.summary
            results = take_results(summary)
            written = list(map(_NAME, results))
            names += written
            by_person = dict(zip(map(self.people.__getitem__, written), results, strict=True))
            if len(by_person) < len(results):
                # Two merged names have since met in a game. It counts once, at the better place.
                by_person = {self.people[r.name]: r for r in sorted(results, key=lambda r: -r.rank)}
            yield Played(row, day, summary, by_person, summary["solo"])
        self._spellings.update(names)

    def games(self, solo: bool, year: int | None = None) -> list[Played]:
        return [g for g in self.played if g.solo == solo and year in (None, g.day.year)]

    @cached_property
    def _spelled(self) -> dict[str, str]:
        """For each name's key, its usual spelling. A capital settles a draw."""
        usual = sorted(self._spellings, key=lambda n: (self._spellings[n], n.istitle(), n))
        return {name_key(name): name for name in (*self.people.aliases.values(), *usual)}

    def name(self, person: str) -> str:
        return self._spelled.get(person, person)

    def names(self, written: Sequence[str]) -> list[str]:
        """What the people are usually called who have these names on a sheet."""
        return [self.name(self.people[name]) for name in written]

    @cached_property
    def palette(self) -> Palette:
        return palette_of(self.rows, self.people)

    @cached_property
    def everyone(self) -> list[str]:
        return sorted({self.people[name] for name in self._spellings})

    def table(self, games: Sequence[Played]) -> list[Record]:
        """Most wins first, then fewest games to get them."""
        results = defaultdict(list)
        for game in games:
            for person, result in game.results.items():
                results[person].append(result)
        return sorted(
            (self._added_up(person, own, games) for person, own in results.items()),
            key=lambda r: (-r.wins, r.games if r.wins else -r.games, r.points_a_hand, r.person),
        )

    def record(self, person: str, games: Sequence[Played]) -> Record:
        own = [game.results[person] for game in games if person in game.results]
        return self._added_up(person, own, games)

    def _added_up(self, person: str, results: list[Result], among: Sequence[Played]) -> Record:
        _, _, won, hands, points, outs, scored, _ = zip(*results, strict=True)
        figures = sum(won), sum(compress(hands, scored)), sum(points), sum(outs)
        return Record(person, self.name(person), among, len(results), *figures)

    def rivalries(self, record: Record) -> list[Rivalry]:
        """Who finished above whom, where that is known. The most frequent opponent comes first."""
        leads: dict[str, list[int]] = defaultdict(list)
        for game in record.played:
            own = game.results[record.person]
            own_rank, ranked = own.rank, own.won or "unranked" not in game.summary
            for other, result in game.results.items():
                if result is not own and (ranked or result.won):
                    leads[other].append(result.rank - own_rank)
        found = [_rivalry(self.name(other), places) for other, places in leads.items()]
        return sorted(found, key=lambda rivalry: (-rivalry.games, rivalry.name))

    def other_names(self, person: str) -> list[str]:
        merged = (key for key in self.people.aliases if self.people[key] == person != key)
        return sorted(map(self.name, merged))

    def could_be(self, person: str) -> list[str]:
        """Those who never sat at one table with this person."""
        met = set().union(*(game.results for game in self.played if person in game.results))
        return [self.name(other) for other in self.everyone if other not in met]

    def merge(self, name: str, into: str) -> None:
        person, kept = self.people[name], self.people[into]
        if person not in self.everyone or kept not in self.everyone:
            raise RuleError("Choose a player who has a record.")
        if person == kept:
            return
        if self.name(person) not in self.could_be(kept):
            raise RuleError(
                "%(name)s and %(other)s played in the same game, so they are two people.",
                name=self.name(person),
                other=self.name(kept),
            )
        count_as(self.device, person, self.name(kept))
        keep_colors(self.device)


def separate(device: str, name: str) -> None:
    count_apart(device, name_key(name))
    keep_colors(device)


def champions(table: Sequence[Record]) -> list[Record]:
    """Whoever heads a table with a win. Equal wins from as many games share the title."""
    return [r for r in table if r.wins and (r.wins, r.games) == (table[0].wins, table[0].games)]


def _rivalry(name: str, leads: list[int]) -> Rivalry:
    """A lead is in places, and is negative from behind."""
    ahead, level = sum([lead > 0 for lead in leads]), leads.count(0)
    return Rivalry(name, ahead, level, behind=len(leads) - ahead - level)
