"""Which casual game a command means."""

from bot.matches.manager import Manager
from bot.matches.records import Asker, Match
from engine.refusals import Reason, Refusal


def game_in(manager: Manager, server: int, channel: int) -> Match | None:
    games = (match for match in manager.in_progress(server) if match.style.one_a_channel)
    return next((match for match in games if match.channel == channel), None)


def meant(manager: Manager, asker: Asker) -> Match:
    """The casual game in this channel, or else the asker's own."""
    here = game_in(manager, asker.server, asker.channel)
    match = here or manager.occupying(asker.server, asker.user)
    if match is None or not match.style.one_a_channel:
        raise Refusal(Reason.NO_TABLE)
    return match
