"""Which card night a command means."""

from bot.matches.manager import Manager
from bot.matches.records import Match


def in_progress(manager: Manager, server: int) -> list[Match]:
    return [match for match in manager.in_progress(server) if match.style.runs_itself]
