"""What is written down for one player after one hand."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Entry:
    """One player's result in one hand. Under `any_order`, `step` says which phase was made."""

    points: int = 0
    made: bool = False
    step: int | None = None
    sat_out: bool = False

    @property
    def went_out(self) -> bool:
        return self.made and self.points == 0


SAT_OUT = Entry(sat_out=True)
WENT_OUT = Entry(0, made=True)
