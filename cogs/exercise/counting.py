"""This cog counts finished exercises in the background, so that no report waits for old logs."""

from contextlib import suppress

from discord.ext import commands, tasks

from cogs.exercise.kind import ExerciseKind
from engine.errors import UserError
from engine.exercise.state import Exercise

# `CROSS` makes SQLite look up each server's exercises, and not read every game.
_UNCOUNTED = (
    "SELECT server_id, games.id FROM servers CROSS JOIN games ON server_id = servers.id "
    "WHERE kind = 'exercise' AND games.id NOT IN (SELECT game_id FROM exercise_counts) "
    "AND status = 'done' AND played_at IS NOT NULL"
)


class CountingCog(commands.Cog):
    def __init__(self, kind: ExerciseKind) -> None:
        self._kind = kind

    async def cog_unload(self) -> None:
        self._count_finished.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._count_finished.is_running():
            self._count_finished.start()

    @tasks.loop(hours=24)
    async def _count_finished(self) -> None:
        manager, uncounted = self._kind.manager, []
        with suppress(UserError):
            uncounted = await manager.store.database.read(_UNCOUNTED)
        for server, match_id in uncounted:
            # A log that cannot be read is reported when somebody asks for it.
            with suppress(UserError, ValueError):
                match = await manager.get_of(Exercise, server, match_id)
                await self._kind.sections.debriefs.counts(match)
