"""This cog counts finished exercises in the background, so that no report waits for old logs."""

from contextlib import suppress

from discord.ext import commands, tasks

from bot.storage import exercise_counts
from cogs.exercise.kind import ExerciseKind
from engine.errors import UserError
from engine.exercise.state import Exercise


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
            uncounted = await exercise_counts.uncounted(manager.store.database)
        for server, match_id in uncounted:
            # A log that cannot be read is reported when somebody asks for it.
            with suppress(UserError, ValueError):
                match = await manager.get_of(Exercise, server, match_id)
                await self._kind.sections.debriefs.counts(match)
