from dataclasses import dataclass

from engine.events import News


@dataclass(frozen=True, slots=True)
class Begun(News):
    """The card night waits for these `players` to show that they are there."""

    players: tuple[int, ...]

    known_by_title = True


@dataclass(frozen=True, slots=True)
class GameScored(News):
    game: int

    known_by_title = True


@dataclass(frozen=True, slots=True)
class StartedBy(News):
    """A moderator has started someone else's card night early. Its hosts are told."""

    user: int


@dataclass(frozen=True, slots=True)
class StartsSoon(News):
    starts: float

    known_by_title = True


@dataclass(frozen=True, slots=True)
class Rescheduled(News):
    """The start has changed. If `skipped`, that is because this week's night is called off."""

    starts: float | None
    skipped: bool


@dataclass(frozen=True, slots=True)
class NightEnded(News):
    known_by_title = True
