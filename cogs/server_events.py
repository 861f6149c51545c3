"""This cog tells the sync when servers return, permissions change, or channels are deleted."""

from collections.abc import Iterator
from functools import partial

import discord
from discord.ext import commands

from bot.matches.records import Match
from bot.matches.rooms import HOME, room
from bot.platform.client import Kwikslag
from bot.platform.sync.coordinator import Sync


class ServerEventsCog(commands.Cog):
    def __init__(self, bot: Kwikslag, sync: Sync) -> None:
        self._bot = bot
        self._sync = sync

    async def cog_unload(self) -> None:
        await self._sync.close()

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        for guild in self._bot.guilds:
            if guild.shard_id == shard and not guild.unavailable:
                self._catch_up(guild)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def _on_guild_back(self, guild: discord.Guild) -> None:
        if self._bot.is_ready():
            self._catch_up(guild)
        await self._review_clocks(guild)

    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_remove")
    async def _review_clocks(self, guild: discord.Guild) -> None:
        self._bot.manager.timers.update_clocks(self._bot.manager.live(guild.id))

    @commands.Cog.listener()
    async def on_guild_update(self, before: discord.Guild, after: discord.Guild) -> None:
        if before.preferred_locale != after.preferred_locale:
            for match in self._bot.manager.in_progress(after.id):
                self._sync.redraw(match)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            self._on_permissions_changed(after.guild)

    @commands.Cog.listener()
    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        """Discord reports changes to the bot's own roles even without the members intent."""
        if after == after.guild.me and before.roles != after.roles:
            self._on_permissions_changed(after.guild)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        me = after.guild.me
        if before.permissions_for(me) != after.permissions_for(me):
            self._on_permissions_changed(after.guild)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        for deleted in (channel.id, *threads):
            self._on_deleted(channel.guild.id, deleted)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._on_deleted(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        """A shut thread disables its buttons. The bot reopens its own, and leaves a locked one."""
        status = event.data["thread_metadata"]
        locked = status.get("locked")
        for match, name in self._rooms_in(event.guild_id, event.thread_id):
            if name == HOME and locked:
                self._sync.note_locked(match, event.thread_id)
            elif name != HOME and (status["archived"] or locked):
                reopen = partial(self._bot.rest.reopen, event.thread_id)
                self._sync.run_once(match, ("reopen", event.thread_id), reopen)

    def _on_permissions_changed(self, guild: discord.Guild) -> None:
        """The bot may have lost sight of a match, or been given what one was waiting for."""
        self._bot.manager.timers.update_clocks(self._bot.manager.live(guild.id))
        for match in self._bot.manager.live(guild.id):
            self._sync.publish(match, None)

    def _catch_up(self, guild: discord.Guild) -> None:
        """After a start or an absence, draw whatever was left undrawn."""
        for match in self._bot.manager.live(guild.id):
            self._sync.redraw(match)

    def _on_deleted(self, server: int, channel: int) -> None:
        for match, name in self._rooms_in(server, channel):
            self._sync.note_lost(match, name, channel)

    def _rooms_in(self, server: int, channel: int) -> Iterator[tuple[Match, str]]:
        for match in self._bot.manager.live(server):
            for name in {HOME, *match.rooms}:
                if room(match, name).channel == channel:
                    yield match, name
