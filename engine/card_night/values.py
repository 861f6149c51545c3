from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple


class Scoring(StrEnum):
    PAR = auto()
    SETS = auto()


@dataclass(frozen=True, slots=True)
class Score:
    """`tenths` counts tenths of a round above par."""

    tenths: int = 0
    sets: int = 0
    rounds: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.tenths + other.tenths, self.sets + other.sets, self.rounds + other.rounds)

    def key(self, scoring: Scoring) -> tuple[int, ...]:
        return (self.tenths,) if scoring is Scoring.PAR else (self.sets, self.rounds)


@dataclass(frozen=True, slots=True)
class Weekly:
    """Weeks are counted from the `first` start, on the clock of its `zone`.

    `series` is the ID of the first week's match, or 0 in that match itself.
    """

    first: float
    zone: str
    series: int = 0


@dataclass(frozen=True, slots=True)
class Winner:
    table: int
    player: int
    stood_in: bool


@dataclass(frozen=True, slots=True)
class ScoredGame:
    """Whoever missed the game gets its `lowest` score."""

    winners: tuple[Winner, ...]
    lowest: Score


@dataclass(frozen=True, slots=True)
class Plan:
    """This is what a host can change about a night that is waiting."""

    name: str
    starts: float | None
    games: int
    table_size: int


@dataclass(frozen=True, slots=True)
class Ping:
    """A lobby mentions this role. A host with `any_role` may mention one that others may not."""

    role: int
    any_role: bool


class OwnGame(NamedTuple):
    """A night stores up to 5,000 of these, and a tuple is the smallest in JSON."""

    game: int
    rounds: int
    par: float
    won: bool
