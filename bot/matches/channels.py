"""An exercise has its lobby's channel to itself, as other play there would show another sheet."""

from collections.abc import Callable

from bot.matches.records import Match
from bot.matches.rooms import home_channel
from bot.matches.schedule import is_waiting
from engine.refusals import Reason, require


class Channels:
    """A channel and its threads count as one place, since whoever sees a thread sees both."""

    def __init__(self, live: Callable[[int], list[Match]]) -> None:
        self._live = live
        # Gives a thread's channel, and any other channel itself. Only Discord knows which.
        self.parent_of: Callable[[int], int] = lambda channel: channel

    def are_one_place(self, channel: int | None, other: int | None) -> bool:
        if channel is None or other is None:
            return False
        return self.parent_of(channel) == self.parent_of(other)

    def exercises_in(self, server: int, channel: int | None) -> list[Match]:
        """Those that keep this place to themselves: from their lobby until their reveal."""
        return [
            match
            for match in self._live(server)
            if match.style.has_trainer
            and match.tournament.keeps_secret
            and self.are_one_place(home_channel(match), channel)
        ]

    def open_play(self, server: int) -> list[Match]:
        """The casual tables and running card nights, whose cards anyone can watch."""
        return [
            match
            for match in self._live(server)
            if not (match.style.secret or match.state.over or is_waiting(match.state))
        ]

    def require_apart(self, match: Match) -> None:
        """For a match that is being created or started."""
        if match.style.has_trainer:
            self.require_no_open_play(match.server, match.channel)
        elif match.style.public:
            require(not self.exercises_in(match.server, match.channel), Reason.CHANNEL_RESERVED)

    def require_no_open_play(self, server: int, channel: int) -> None:
        places = (home_channel(match) for match in self.open_play(server))
        require(not any(self.are_one_place(p, channel) for p in places), Reason.CHANNEL_IN_PLAY)
