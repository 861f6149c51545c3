"""An exercise has its lobby's channel to itself, as other play there would show another sheet."""

from bot.matches.manager import Manager
from bot.matches.records import Match
from bot.matches.rooms import home_channel
from bot.platform.client import Kwikslag
from cogs.exercise import lookup
from engine.errors import Reason, require
from engine.exercise.state import Exercise


def is_same_place(bot: Kwikslag, channel: int | None, other: int | None) -> bool:
    """A channel and its threads count as one place, since whoever sees a thread sees both."""
    if channel is None or other is None:
        return False
    return bot.parent_of(channel) == bot.parent_of(other)


def place_of(bot: Kwikslag, channel: int) -> set[int]:
    """Return all the channels and threads that are the same place as this one."""
    parent = bot.parent_of(channel)
    threads = getattr(bot.get_channel(parent), "threads", ())
    return {channel, parent, *(thread.id for thread in threads)}


def exercises_in(bot: Kwikslag, server: int, channel: int | None) -> list[Match[Exercise]]:
    """Return the exercises that reserve this channel, as each does from lobby to reveal."""
    return [
        match
        for match in lookup.exercises(bot.manager, server)
        if match.state.keeps_secret and is_same_place(bot, home_channel(match), channel)
    ]


def public_matches(manager: Manager, server: int) -> list[Match]:
    """Return the matches whose cards anyone can watch."""
    return [m for m in manager.live(server) if m.state.under_way and not m.state.keeps_secret]


def require_no_public_match(bot: Kwikslag, server: int, channel: int) -> None:
    places = (home_channel(match) for match in public_matches(bot.manager, server))
    require(not any(is_same_place(bot, p, channel) for p in places), Reason.CHANNEL_IN_PLAY)
