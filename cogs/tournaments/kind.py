"""What `/tournament` and `/standings` ask of a kind of play that is a tournament."""

from abc import ABC, abstractmethod
from enum import IntEnum, auto
from typing import NamedTuple

from bot.matches.records import Asker, Match
from bot.platform.formatter import Formatter
from bot.platform.message import Screen
from cogs.sync.coordinator import Sync
from cogs.sync.kind import Kind


class Nearness(IntEnum):
    """How likely it is that a command means a tournament."""

    POSSIBLE = auto()
    LIKELY = auto()
    HERE = auto()


class Candidate(NamedTuple):
    """A tournament that a command may mean. If it is `unexpected`, the asker must confirm it."""

    match: Match
    nearness: Nearness
    name: str
    when: str
    unexpected: bool = False


class PageQuery(NamedTuple):
    """`asker` is 0 for standings that the bot posts by itself."""

    scope: str
    number: int
    asker: int
    public: bool


class TournamentKind(Kind, ABC):
    @abstractmethod
    async def candidates(self, fmt: Formatter, asker: Asker) -> list[Candidate]:
        """Those of this kind that `/tournament next`, `stop` or `panel` could mean."""

    @abstractmethod
    def in_play(self, server: int) -> list[Match]:
        """Those in progress whose first game has begun."""

    @abstractmethod
    async def standings(
        self, fmt: Formatter, match: Match, title: str, query: PageQuery
    ) -> Screen | None:
        """A page of standings that the totals do not hold, if the match has such."""

    def ranks_anyone(self, match: Match) -> bool:
        return True

    def waiting_to_start(
        self, fmt: Formatter, server: int, *, before: float
    ) -> list[tuple[Match, str]]:
        """The lobbies that may start before this time of day, each with its name."""
        return []


def tournament_kinds(sync: Sync) -> list[TournamentKind]:
    return [kind for kind in sync.kinds if isinstance(kind, TournamentKind)]
