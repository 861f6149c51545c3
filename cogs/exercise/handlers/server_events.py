"""This cog handles the Discord events that concern an exercise's hall."""

import discord
from discord.ext import commands

from bot.matches.rooms import room
from cogs.exercise import lookup
from cogs.exercise.hall import HALL_JOB
from cogs.exercise.kind import ExerciseKind
from cogs.exercise.rooms import HALL


class HallEventsCog(commands.Cog):
    def __init__(self, kind: ExerciseKind) -> None:
        self._kind = kind

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        """The hall is kept as private as the lobby."""
        if match := lookup.running(self._kind.manager, after.guild.id):
            self._kind.sync.rerun(match, HALL_JOB)

    @commands.Cog.listener()
    async def on_thread_create(self, thread: discord.Thread) -> None:
        match = lookup.running(self._kind.manager, thread.guild.id)
        own = thread.owner_id == thread.guild.me.id
        if match and own and thread.parent_id == room(match, HALL).channel:
            self._kind.messages.threads.note_created(match, thread)
