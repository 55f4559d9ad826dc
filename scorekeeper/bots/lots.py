"""Chance that comes out the same on every Python, which `random` promises only of `random()`."""

from collections.abc import Sequence
from hashlib import sha256
from random import Random
from typing import Any, TypeVar

_T = TypeVar("_T")


class Lots(Random):
    """Only `choice` and `shuffled` are fixed here. The computer players use nothing else."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self._seed, self._drawn = seed, 0

    def lot(self) -> int:
        self._drawn += 1
        return int.from_bytes(sha256(f"{self._seed} {self._drawn}".encode()).digest()[:16])

    def choice(self, seq: Any) -> Any:
        return seq[self.lot() % len(seq)]

    def shuffled(self, items: Sequence[_T]) -> list[_T]:
        lots = [self.lot() for _ in items]
        return [items[place] for place in sorted(range(len(items)), key=lots.__getitem__)]
