"""These functions find the exercise that a command means."""

from collections.abc import Callable, Iterator

from bot.matches.manager import Manager
from bot.matches.records import Asker, Match, is_of
from bot.storage import history
from engine.errors import Reason, require
from engine.exercise.reveal import has_results
from engine.exercise.state import Exercise

# A Discord ID counts milliseconds, above its lowest 22 bits.
_DAY_IN_SNOWFLAKES = (24 * 60 * 60 * 1000) << 22


def exercises(manager: Manager, server: int) -> list[Match[Exercise]]:
    """Return the server's live exercises, oldest first and without the solos."""
    return [match for match in manager.live_of(Exercise, server) if not match.state.solo]


def running(manager: Manager, server: int) -> Match[Exercise] | None:
    return next((match for match in exercises(manager, server) if not match.state.over), None)


def occupying(manager: Manager, server: int, user: int) -> Match[Exercise] | None:
    """Return the exercise or solo that keeps this person from other play."""
    own = manager.occupying(server, user)
    return own if own and is_of(own, Exercise) else None


async def latest(manager: Manager, server: int) -> Match[Exercise] | None:
    async for match_id, _ in history.names(manager.store.database, server, "exercise"):
        return await manager.get_of(Exercise, server, match_id)
    return None


async def just_played(manager: Manager, asker: Asker, interaction: int) -> Match[Exercise] | None:
    """Return the asker's last match, if it is a revealed exercise or solo from the last day."""
    last_day = range(interaction - _DAY_IN_SNOWFLAKES, interaction + 1)
    own = await history.appearances(manager.store.database, asker.user, last_day)
    for match_id in (key for server, key in own if server == asker.server):
        match = await manager.get(asker.server, match_id)
        if not is_of(match, Exercise):
            break
        return match if match.state.table_of(asker.user) and match.state.revealed else None
    return None


async def last_with_results(
    manager: Manager, asker: Asker, may_read: Callable[[Match[Exercise]], bool]
) -> Match[Exercise] | None:
    """Return the latest of the server's exercises and the asker's solos that has results."""
    database = manager.store.database
    shared = [match_id async for match_id, _ in history.names(database, asker.server, "exercise")]
    solos = await history.matches_of(database, asker.server, asker.user, "solo")
    for match_id in sorted([*shared, *solos], reverse=True):
        match = await manager.get_of(Exercise, asker.server, match_id)
        if match.state.finished and has_results(match.state) and may_read(match):
            return match
    return None


async def for_command(manager: Manager, asker: Asker) -> Match[Exercise]:
    """Return the server's exercise or the asker's solo, whichever is more pressing.

    A trainer whose exercise is still running always gets that exercise.
    """
    shared = running(manager, asker.server) or await _last_exercise(manager, asker.server)
    if shared and not shared.state.over and shared.state.is_trainer(asker.user):
        return shared
    if (own := occupying(manager, asker.server, asker.user)) and own.state.solo:
        return own
    solos = await history.matches_of(manager.store.database, asker.server, asker.user, "solo", 1)
    solo = max(solos, default=0)
    if shared:
        awaits_reveal = shared.state.tables and not shared.state.revealed
        if awaits_reveal or not shared.state.over or shared.id > solo:
            return shared
    require(solo, Reason.NO_TOURNAMENT)
    return await manager.get_of(Exercise, asker.server, solo)


async def for_trainer_command(manager: Manager, asker: Asker) -> Match[Exercise]:
    """Do as `for_command`, but prefer the asker's own stopped exercise to a later one."""
    last = await for_command(manager, asker)
    is_open = not last.state.over or last.state.awaits_reveal
    if is_open and last.state.is_trainer(asker.user):
        return last
    holding = list(stopped(manager, asker.server))
    own = [match for match in holding if match.state.is_trainer(asker.user)]
    # Whoever has nothing to do with the last one can only mean one that still holds its entrants.
    others = [] if is_open or last.state.is_trainer(asker.user) else holding
    return (*own, *others, last)[0]


async def _last_exercise(manager: Manager, server: int) -> Match[Exercise] | None:
    """A lobby that was called off does not hide a stopped exercise that holds its entrants."""
    last = await latest(manager, server)
    if last is None or last.state.keeps_secret or last.state.tables:
        return last
    return next(stopped(manager, server), last)


def stopped(manager: Manager, server: int) -> Iterator[Match[Exercise]]:
    """Return the stopped exercises that still hold their entrants, the latest first."""
    return (m for m in reversed(exercises(manager, server)) if m.state.awaits_reveal)
