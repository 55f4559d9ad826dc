"""Who plays each seat of a digital game, and the host's settings for it."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

LESSON = "lesson"


@dataclass(frozen=True, slots=True)
class Holder:
    """Held by a phone or by a computer player's level. With neither, it is open."""

    phone: int | None = None
    level: str | None = None
    # A computer began the game in this seat or has moved for it, so records credit nobody with it.
    ever_computer: bool = False
    # Its phone may be in other hands, so its cards are hidden until its player asks. This is left
    # out of the repr, by which a rematch knows whether the seats have changed.
    covered: bool = field(default=False, repr=False)
    # The phones that have had this seat, and may ask for it back.
    former: tuple[int, ...] = field(default=(), repr=False)

    @property
    def open(self) -> bool:
        return self.phone is None and self.level is None


@dataclass(frozen=True, slots=True)
class SeatPlan:
    """`seats` is indexed by player id. `turn_seconds` is 0 without a turn timer."""

    seats: tuple[Holder, ...]
    hints: bool = True
    turn_seconds: int = 0
    # Seconds that a computer player takes over each move.
    pace: float = 0.7
    # For one hand with no shuffle: `LESSON`, or the date of a deal of the day.
    fixed: str | None = None

    @property
    def lesson(self) -> bool:
        return self.fixed == LESSON

    @property
    def phones(self) -> set[int]:
        return {seat.phone for seat in self.seats if seat.phone is not None}

    @property
    def computers(self) -> set[int]:
        """The players for whom a computer has played."""
        return {player for player, seat in enumerate(self.seats) if seat.ever_computer}

    @property
    def only_computers(self) -> bool:
        return all(seat.level for seat in self.seats)

    def is_learner(self, player: int) -> bool:
        """Their name is "You", which fits no sentence that is written for a name."""
        return self.lesson and self.seats[player].level is None

    def held_by(self, phone: int) -> list[int]:
        return [player for player, seat in enumerate(self.seats) if seat.phone == phone]

    def shared(self, player: int) -> bool:
        """Whether this player's phone is passed round."""
        phone = self.seats[player].phone
        return phone is not None and len(self.held_by(phone)) > 1

    def given(self, player: int, phone: int | None = None, level: str | None = None) -> "SeatPlan":
        """Nobody can say who then holds the phone that lost the seat, or the one that got it."""
        old = self.seats[player]
        if (old.phone, old.level) == (phone, level):
            return self
        former = tuple(had for had in (*old.former, old.phone) if had and had != phone)
        seat = Holder(phone, level, old.ever_computer, former=former)
        return self._with(player, seat).covering({old.phone, phone})

    def with_computers(self, players: Collection[int]) -> "SeatPlan":
        """Say for which players a computer has played."""
        seats = (replace(seat, ever_computer=n in players) for n, seat in enumerate(self.seats))
        return replace(self, seats=tuple(seats))

    def covering(self, phones: Collection[int | None]) -> "SeatPlan":
        seats = (
            replace(seat, covered=True) if seat.phone and seat.phone in phones else seat
            for seat in self.seats
        )
        return replace(self, seats=tuple(seats))

    def uncovering(self, player: int) -> "SeatPlan":
        return self._with(player, replace(self.seats[player], covered=False))

    def _with(self, player: int, seat: Holder) -> "SeatPlan":
        return replace(self, seats=(*self.seats[:player], seat, *self.seats[player + 1 :]))

    def on_phones(self, ids: Mapping[int, int]) -> "SeatPlan":
        """The same seats in another game, where these phones have other ids."""
        seats = (
            replace(
                seat,
                phone=ids.get(seat.phone or 0),
                former=tuple(ids[had] for had in seat.former if had in ids),
            )
            for seat in self.seats
        )
        return replace(self, seats=tuple(seats))

    def stored(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def restored(cls, data: dict[str, Any]) -> "SeatPlan":
        seats = ({**seat, "former": tuple(seat.get("former", ()))} for seat in data["seats"])
        return cls(**{**data, "seats": tuple(Holder(**seat) for seat in seats)})
