"""Which card night a command means."""

from bot.matches.manager import Manager
from bot.matches.records import Match
from engine.card_night.state import CardNight


def in_progress(manager: Manager, server: int) -> list[Match[CardNight]]:
    return [match for match in manager.live_of(CardNight, server) if not match.state.over]
