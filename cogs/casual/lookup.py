"""These functions find the casual game that a command means."""

from bot.matches.manager import Manager
from bot.matches.records import Asker, Match, is_of
from engine.casual.state import CasualGame
from engine.errors import Reason, UserError


def game_in(manager: Manager, server: int, channel: int) -> Match[CasualGame] | None:
    games = manager.live_of(CasualGame, server)
    return next((m for m in games if m.channel == channel and not m.state.over), None)


def for_command(manager: Manager, asker: Asker) -> Match[CasualGame]:
    """Return the casual game in this channel, or else the asker's own."""
    here = game_in(manager, asker.server, asker.channel)
    match = here or manager.occupying(asker.server, asker.user)
    if match is None or not is_of(match, CasualGame):
        raise UserError(Reason.NO_TABLE)
    return match
