"""Erases the data of servers that removed the bot, once their time is up."""

from contextlib import suppress

import discord
from discord.ext import commands, tasks

from bot.platform.client import Kwikslag
from engine.refusals import Refusal


class HousekeepingCog(commands.Cog):
    def __init__(self, bot: Kwikslag) -> None:
        self._bot = bot

    async def cog_unload(self) -> None:
        self._daily.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._daily.is_running():
            self._daily.start()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def _on_change(self, guild: discord.Guild) -> None:
        await self._sweep()

    @tasks.loop(hours=24)
    async def _daily(self) -> None:
        await self._sweep()

    async def _sweep(self) -> None:
        bot = self._bot

        def ours(server: int) -> bool:
            return bot.shard_of(server) in bot.shards

        present = {guild.id for guild in bot.guilds}
        if any(
            ours(server) and server not in present for server in await bot.manager.servers.all()
        ):
            await bot.time_of_day.refresh()
            await bot.time_of_day.learn()
            present = {guild.id for guild in bot.guilds}
        # What cannot be saved today is found again tomorrow.
        with suppress(Refusal):
            now = bot.connection.time()
            for server in await bot.manager.servers.note_presence(present, ours, now):
                await bot.manager.erase(server)
