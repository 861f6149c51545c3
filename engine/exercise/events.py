from dataclasses import dataclass
from enum import StrEnum, auto

from engine.events import News, TableNews


class Section(StrEnum):
    """Each is a part of the results or the debrief that can be shown to everyone."""

    STANDINGS = auto()
    SHEETS = auto()
    CLASHES = auto()
    CHARTS = auto()
    DISCUSSION = auto()


@dataclass(frozen=True, slots=True)
class Arrived(TableNews):
    """A player was sent to a table outside the regular movement."""

    player: int


@dataclass(frozen=True, slots=True)
class TrainerSaid(TableNews):
    text: str


@dataclass(frozen=True, slots=True)
class PlayersCalled(News):
    """A trainer calls these players to a practice `table` or, if that is 0, to the hall."""

    table: int
    players: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TrainerAdded(News):
    user: int


class Need(StrEnum):
    SURVEY = auto()
    RESTARTED = auto()


@dataclass(frozen=True, slots=True)
class TrainerNeeded(News):
    """Something happened by itself that needs a trainer at their panel."""

    need: Need


@dataclass(frozen=True, slots=True)
class SpeechReturned(News):
    """The players may talk again."""


@dataclass(frozen=True, slots=True)
class Shown(News):
    """`exhibit` is the name under which the section is stored."""

    exhibit: Section
    page: int = 0

    known_by_title = True
