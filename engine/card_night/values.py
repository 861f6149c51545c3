"""What the state of an open tournament holds, beyond that of any tournament."""

from dataclasses import dataclass
from enum import StrEnum, auto

from engine.events import Ending
from engine.sheets import Sheet


class Scoring(StrEnum):
    PAR = auto()
    SETS = auto()


@dataclass(frozen=True, slots=True)
class Score:
    """`tenths` are those of a round, above par."""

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
class OpenOptions:
    """`starts` is a time of day, in seconds since 1970, and not a reading of the game clock."""

    sheet: Sheet
    name: str = ""
    scoring: Scoring = Scoring.PAR
    starts: float | None = None
    weekly: Weekly | None = None


@dataclass(frozen=True, slots=True)
class Winner:
    table: int
    player: int
    stood_in: bool


@dataclass(frozen=True, slots=True)
class ScoredGame:
    """Whoever missed it scores its `lowest`."""

    winners: tuple[Winner, ...]
    lowest: Score


@dataclass(frozen=True, slots=True)
class OpenPlay:
    """A break lasts until `break_ends`, and longer while the last game is not yet `announced`.

    It is `postponed` while another tournament plays in its channel. Its `fillers` are the numbers
    of the computers that play only to make three.
    """

    options: OpenOptions
    scored: tuple[ScoredGame, ...] = ()
    break_ends: float = 0
    break_seconds: float = 0
    announced: bool = True
    hurried: bool = False
    postponed: bool = False
    fillers: tuple[int, ...] = ()
    # The numbers of those who have a score, but for whom every card was played.
    never_played: tuple[int, ...] = ()
    ending: Ending | None = None
