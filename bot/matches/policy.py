"""The manager and the timers ask a kind of play these questions."""

from collections.abc import Awaitable, Callable
from typing import Any, Generic, NamedTuple, TypeVar

from bot.matches.limits import MAX_OF_A_KIND
from bot.matches.records import Match
from bot.storage.database import Write
from engine.actions import Action
from engine.match import MatchState
from engine.step import Step


class Appointment(NamedTuple):
    """A match that waits for a time of day has this in place of the engine's deadlines.

    After `seconds`, the timer awaits any `prepare` and then applies `action`. Past the time of day
    in `latest`, it applies the action even if the match's people cannot be reached.
    """

    seconds: float
    latest: float | None
    prepare: Callable[[], Awaitable[None]] | None
    action: Action[Any]


class NextMatch(NamedTuple):
    id: int
    build: Callable[[Step], MatchState]


S = TypeVar("S", bound=MatchState)


class Policy(Generic[S]):
    """The default answers suit a simple kind."""

    # Whether it reads the log of a finished match. If not, the match is stored compressed.
    reads_log = False
    # How many of its matches a server may have in progress.
    most_in_progress = MAX_OF_A_KIND

    def require_capacity(self, match: Match[S]) -> None:
        """Refuse a new match of this kind if its server or its channel cannot take another."""

    async def writes(self, match: Match[S], before: S | None) -> list[Write]:
        """Return what goes into the kind's own SQL tables, in the transaction of a change.

        `match` is a copy that already has the change.
        """
        return []

    def season_of_points(self, match: Match[S]) -> int | None:
        """Return the season to which an unfinished match may yet give league points."""
        return None

    def reserves(self, server: int, channel: int) -> bool:
        """Return whether a match of this kind keeps all other play out of the channel."""
        return False

    def is_reachable(self, match: Match[S]) -> bool:
        """Return whether its people can be shown what happens. If not, its clock stands still."""
        return True

    def appointment(self, match: Match[S]) -> Appointment | None:
        return None

    async def check_loaded(self, match: Match[S]) -> None:
        """Compare a match from the database with Discord, before anything of it is drawn."""

    def next_match(self, match: Match[S]) -> NextMatch | None:
        """Return the match to create in the same channel once this one is unloaded."""
        return None
