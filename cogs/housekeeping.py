"""This cog erases expired data: servers that removed the bot, and old copies of the database."""

from contextlib import suppress

import discord
from discord.ext import commands, tasks

from bot.platform.client import Kwikslag
from bot.storage import copies, old_copies
from engine.errors import UserError


class HousekeepingCog(commands.Cog):
    def __init__(self, bot: Kwikslag) -> None:
        self._bot = bot

    async def cog_unload(self) -> None:
        self._erase_expired.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._erase_expired.is_running():
            self._erase_expired.start()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def _on_change(self, guild: discord.Guild) -> None:
        await self._erase_expired()

    @tasks.loop(hours=24)
    async def _erase_expired(self) -> None:
        # What cannot be read or saved today is found again tomorrow.
        with suppress(UserError):
            await self._erase_servers()
            await self._delete_copies()

    async def _erase_servers(self) -> None:
        bot = self._bot

        def ours(server: int) -> bool:
            return bot.shard_of(server) in bot.shards

        stored = await bot.manager.servers.all()
        if any(ours(server) and not bot.get_guild(server) for server in stored):
            await self._learn_time()
        present, now = {guild.id for guild in bot.guilds}, bot.connection.time()
        for server in await bot.manager.servers.note_presence(present, ours, now):
            await bot.manager.erase(server)

    async def _delete_copies(self) -> None:
        database = self._bot.manager.store.database
        if copies.copies_of(database.path):
            await self._learn_time()
            await old_copies.delete_expired(database, self._bot.connection.time())

    async def _learn_time(self) -> None:
        await self._bot.time_of_day.refresh()
        await self._bot.time_of_day.learn()
