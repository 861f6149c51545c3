"""`/tournament` and `/standings` reach a kind of tournament through this interface."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple, TypeVar

from bot.matches.records import Asker, Match
from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter
from bot.platform.kind import Kind, all_kinds
from bot.platform.message import Screen
from bot.storage.history import PlayedMatch, recent_first
from bot.storage.pages import PageQuery
from engine.match import MatchState


class Likelihood(IntEnum):
    """This says how likely it is that a command means a given tournament."""

    POSSIBLE = auto()
    LIKELY = auto()
    HERE = auto()


class Candidate(NamedTuple):
    """This is a tournament that a command may mean."""

    match: Match
    likelihood: Likelihood
    name: str
    when: str
    needs_confirming: bool = False


S = TypeVar("S", bound=MatchState)


class TournamentKind(Kind[S], ABC):
    @abstractmethod
    async def candidates(self, fmt: Formatter, asker: Asker) -> list[Candidate]:
        """Return the matches that `/tournament next`, `stop` or `panel` could mean."""

    @abstractmethod
    def in_play(self, server: int) -> Sequence[Match]:
        """Return the unfinished matches whose first game has begun."""

    @abstractmethod
    async def played(self, server: int, limit: int) -> list[PlayedMatch]:
        """Return the server's latest matches that have standings, past or present."""

    @abstractmethod
    async def standings(
        self, fmt: Formatter, match: Match[S], title: str, query: PageQuery
    ) -> Screen | None:
        """Return a page of the match's standings, if it keeps them outside the totals."""

    def ranks_anyone(self, match: Match[S]) -> bool:
        return True

    def waiting_to_start(
        self, fmt: Formatter, server: int, *, before: float
    ) -> Sequence[tuple[Match, str]]:
        """Return the lobbies that may start before this time of day, each with its name."""
        return []


def tournament_kinds(bot: Kwikslag) -> list[TournamentKind[Any]]:
    return [kind for kind in all_kinds(bot) if isinstance(kind, TournamentKind)]


def played_tournaments(bot: Kwikslag, server: int) -> AsyncIterator[PlayedMatch]:
    """Yield the tournaments of every kind that have standings, the latest first."""

    async def fetch(limit: int) -> list[PlayedMatch]:
        played = [
            each for kind in tournament_kinds(bot) for each in await kind.played(server, limit)
        ]
        return sorted(played, key=lambda each: (each.at, each.match_id), reverse=True)

    return recent_first(fetch)
