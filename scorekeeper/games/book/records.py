"""Each person's record over a device's finished games."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from scorekeeper.rules import CLASSIC, Phase, RuleError, parse_phase
from scorekeeper.rules.names import name_key
from scorekeeper.rules.story.results import Result

from ..core.summary import attempts_in
from .listing import games_of
from .people import People, count_as, people_of


class Played(NamedTuple):
    """One finished game. `results` is by person, and `solo` means alone against computers."""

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
    played: list[Played] = field(default_factory=list)
    wins: int = 0
    hands: int = 0
    points: int = 0
    outs: int = 0

    @property
    def games(self) -> int:
        return len(self.played)

    @property
    def points_a_hand(self) -> float:
        return self.points / self.hands if self.hands else inf

    def add(self, game: Played) -> None:
        result = game.results[self.person]
        self.played.append(game)
        self.wins += result.won
        self.hands += result.hands * result.scored
        self.points += result.points
        self.outs += result.outs

    def attempts(self) -> list[Attempts]:
        """The classic phases in their order, then the others, most tried first."""
        counts: dict[str, list[int]] = defaultdict(lambda: [0, 0])
        for game in self.played:
            for text, tries, made in attempts_in(game.summary, game.results[self.person].name):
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
        self._spellings: Counter[str] = Counter()
        self.played = list(self._finished_games())

    def _finished_games(self) -> Iterator[Played]:
        counted = set()
        for game in games_of(self.device, limit=None):
            summary = game.summary
            # A game and its imported copy share a uid. The one changed last counts.
            if summary.get("results") and game.uid not in counted:
                counted.add(game.uid)
                results = [Result(*result) for result in summary["results"]]
                self._spellings.update([result.name for result in results])
                yield Played(summary, _by_person(results, self.people), summary["solo"])

    @cached_property
    def _spelled(self) -> dict[str, str]:
        """For each name's key, its usual spelling. A capital settles a draw."""
        usual = sorted(self._spellings, key=lambda n: (self._spellings[n], n.istitle(), n))
        return {name_key(name): name for name in (*self.people.aliases.values(), *usual)}

    def name(self, person: str) -> str:
        return self._spelled.get(person, person)

    @cached_property
    def everyone(self) -> list[str]:
        return sorted({self.people[name] for name in self._spellings})

    def table(self, solo: bool) -> list[Record]:
        """Most wins first, then fewest games to get them."""
        records = {person: Record(person, self.name(person)) for person in self.everyone}
        for game in self.played:
            if game.solo == solo:
                for person in game.results:
                    records[person].add(game)
        return sorted(
            (record for record in records.values() if record.played),
            key=lambda r: (-r.wins, r.games if r.wins else -r.games, r.points_a_hand),
        )

    def rivalries(self, record: Record) -> list[Rivalry]:
        """Who finished above whom, most frequent opponent first."""
        ranks: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for game in record.played:
            own_rank = game.results[record.person].rank
            for other, result in game.results.items():
                if other != record.person:
                    ranks[other].append((own_rank, result.rank))
        found = [_rivalry(self.name(other), pairs) for other, pairs in ranks.items()]
        return sorted(found, key=lambda rivalry: (-rivalry.games, rivalry.name))

    def other_names(self, person: str) -> list[str]:
        merged = (key for key in self.people.aliases if self.people[key] == person != key)
        return sorted(map(self.name, merged))

    def could_be(self, person: str) -> list[str]:
        """Those who never sat at one table with this person."""
        met = {other for game in self.played if person in game.results for other in game.results}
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


def separate(device: str, name: str) -> None:
    count_as(device, name_key(name), None)


def _rivalry(name: str, ranks: list[tuple[int, int]]) -> Rivalry:
    """The lower rank is the better place."""
    return Rivalry(
        name,
        ahead=sum(own < theirs for own, theirs in ranks),
        level=sum(own == theirs for own, theirs in ranks),
        behind=sum(own > theirs for own, theirs in ranks),
    )


def _by_person(results: list[Result], people: People) -> dict[str, Result]:
    by_person = {people[result.name]: result for result in results}
    if len(by_person) < len(results):
        # Two merged names have since met in a game. It counts once, at the better place.
        by_person = {people[r.name]: r for r in sorted(results, key=lambda r: -r.rank)}
    return by_person
