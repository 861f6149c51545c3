"""Calls to Discord are paced here to stay under its global rate limit.

They go by ID: a channel that discord.py has not cached is fetched.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from typing import Final, Literal, TypeVar

import discord

from bot.platform.errors import THREAD_CLOSED, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE
from bot.platform.follow_ups import FollowUps
from bot.platform.message import Screen
from bot.platform.overwrites import Overwrites, overwrites_of
from bot.platform.slots import Slots

T = TypeVar("T")

# Discord allows 50; the rest is room for discord.py's own retries.
CALLS_PER_SECOND = 45
# A call that takes longer is waiting out a limit of its own, and must not hold up the others.
LONGEST_HOLD_SECONDS = 3
A_DAY_IN_MINUTES: Final = 1440
A_WEEK_IN_MINUTES: Final = 10080
ROLE_OVERWRITE: Final = 0
MEMBER_OVERWRITE: Final = 1

# Whose queue a task's calls wait in.
for_server = ContextVar("for_server", default=0)


class Rest:
    def __init__(self, client: discord.Client, *, paced: bool) -> None:
        self._client = client
        self._slots = Slots(CALLS_PER_SECOND) if paced else None
        self.follow_ups = FollowUps()

    async def call(self, request: Callable[[], Awaitable[T]]) -> T:
        """A call holds its slot until a second after its answer, so no delay can bunch them."""
        if self._slots is None:
            return await request()
        await self._slots.acquire(for_server.get())
        loop = asyncio.get_running_loop()
        at_the_latest = loop.call_later(LONGEST_HOLD_SECONDS, self._slots.release)
        try:
            return await request()
        finally:
            if loop.time() + 1 < at_the_latest.when():
                at_the_latest.cancel()
                loop.call_later(1, self._slots.release)

    async def _call_in_channel(self, channel: int, request: Callable[[], Awaitable[T]]) -> T:
        """If the channel turns out to be a closed thread, reopen it and try once more."""
        try:
            return await self.call(request)
        except discord.HTTPException as error:
            if error.code not in THREAD_CLOSED:
                raise
        await self.reopen(channel)
        return await self.call(request)

    async def guild(self, server: int) -> discord.Guild:
        return self._client.get_guild(server) or await self.call(
            lambda: self._client.fetch_guild(server)
        )

    async def _channel(self, channel: int, expected: type[T]) -> T:
        found = self._client.get_channel(channel) or await self.call(
            lambda: self._client.fetch_channel(channel)
        )
        if not isinstance(found, expected):
            raise TypeError(f"channel {channel} is no {expected.__name__}")
        return found

    async def reopen(self, thread: int) -> None:
        """A lock on any thread but the bot's own is a moderator's decision, and stays."""
        found = await self._channel(thread, discord.Thread)
        if found.owner_id == found.guild.me.id:
            await self.call(lambda: found.edit(archived=False, locked=False))
        elif not found.locked:
            await self.call(lambda: found.edit(archived=False))

    async def send(self, channel: int, screen: Screen, nonce: str) -> int:
        """For a few minutes, Discord answers a repeated nonce with the first message."""
        target = self._client.get_partial_messageable(channel)
        message = await self._call_in_channel(
            channel, lambda: target.send(nonce=nonce, **screen.to_send())
        )
        return message.id

    async def send_pages(self, channel: int, pages: Sequence[Screen], nonce: str) -> list[int]:
        return [await self.send(channel, page, f"{nonce}-{n}") for n, page in enumerate(pages)]

    async def edit(self, channel: int, message: int, screen: Screen) -> bool:
        """Return whether the message is still there."""
        target = self._client.get_partial_messageable(channel).get_partial_message(message)
        try:
            await self._call_in_channel(channel, lambda: target.edit(**screen.to_edit()))
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            return False
        return True

    async def delete(self, channel: int, message: int) -> None:
        target = self._client.get_partial_messageable(channel).get_partial_message(message)
        with suppress(discord.NotFound):
            await self._call_in_channel(channel, target.delete)

    async def own_messages(self, channel: int) -> list[discord.Message]:
        """Return the bot's own among a channel's latest messages, or none if it may not read."""

        async def read() -> list[discord.Message]:
            history = self._client.get_partial_messageable(channel).history(limit=100)
            return [message async for message in history if message.author == self._client.user]

        try:
            return await self.call(read)
        except discord.Forbidden:
            return []

    async def find_channel(self, server: int, topic: str) -> int | None:
        channels = await self.call((await self.guild(server)).fetch_channels)
        texts = (channel for channel in channels if isinstance(channel, discord.TextChannel))
        return next((channel.id for channel in texts if channel.topic == topic), None)

    async def channel_if_reachable(
        self, channel: int
    ) -> discord.abc.GuildChannel | discord.Thread | None:
        """Return None if it was deleted, or is a thread that the bot may no longer see."""
        try:
            found = await self._channel(channel, object)
        except (discord.NotFound, discord.Forbidden):
            return None
        return found if isinstance(found, discord.abc.GuildChannel | discord.Thread) else None

    async def create_channel(
        self,
        server: int,
        name: str,
        topic: str,
        overwrites: Overwrites,
        *,
        category: discord.CategoryChannel | None = None,
        age_restricted: bool = False,
    ) -> int:
        guild = await self.guild(server)
        create = partial(
            guild.create_text_channel,
            name,
            topic=topic,
            category=category,
            nsfw=age_restricted or discord.utils.MISSING,
            overwrites={
                guild.get_role(who) or discord.Object(who): overwrites[who] for who in overwrites
            },
        )
        return (await self.call(create)).id

    async def overwrites(self, channel: int) -> Overwrites:
        return overwrites_of(await self._channel(channel, discord.TextChannel))

    async def change_overwrites(self, server: int, channel: int, changes: Overwrites) -> None:
        """Make one call for each change, in order. An empty overwrite is deleted.

        discord.py's `set_permissions` takes no bare ID, and the bot is sent no list of members.
        """
        guild, http = await self.guild(server), self._client.http
        for who, overwrite in changes.items():
            allow, deny = (str(bits.value) for bits in overwrite.pair())
            target_type: Literal[0, 1] = ROLE_OVERWRITE if guild.get_role(who) else MEMBER_OVERWRITE
            put = partial(http.edit_channel_permissions, channel, who, allow, deny, target_type)
            delete = partial(http.delete_channel_permissions, channel, who)
            try:
                await self.call(delete if overwrite.is_empty() else put)
            except discord.NotFound as error:
                # Otherwise the role was deleted, or the member has left.
                if error.code == UNKNOWN_CHANNEL:
                    raise

    async def delete_channel(self, channel: int) -> None:
        with suppress(discord.NotFound):
            await self.call((await self._channel(channel, discord.TextChannel)).delete)

    async def delete_thread(self, thread: int) -> None:
        with suppress(discord.NotFound):
            await self.call((await self._channel(thread, discord.Thread)).delete)

    async def threads(self, server: int, parent: int) -> dict[str, int]:
        active = await self.call((await self.guild(server)).active_threads)
        return {thread.name: thread.id for thread in active if thread.parent_id == parent}

    async def create_thread(self, parent: int, name: str) -> int:
        create = partial(
            (await self._channel(parent, discord.TextChannel)).create_thread,
            name=name,
            type=discord.ChannelType.private_thread,
            # Neither edits nor clicks keep a thread from being archived.
            auto_archive_duration=A_WEEK_IN_MINUTES,
            invitable=False,
        )
        return (await self.call(create)).id

    async def create_public_thread(self, parent: int, name: str) -> int:
        create = partial(
            (await self._channel(parent, discord.TextChannel)).create_thread,
            name=name,
            type=discord.ChannelType.public_thread,
            auto_archive_duration=A_DAY_IN_MINUTES,
        )
        return (await self.call(create)).id

    async def set_member(self, thread: int, user: int, *, present: bool) -> None:
        """Nothing needs doing for someone who has left the server."""
        found = await self._channel(thread, discord.Thread)
        change = found.add_user if present else found.remove_user
        try:
            await self._call_in_channel(thread, lambda: change(discord.Object(user)))
        except discord.NotFound as error:
            if error.code == UNKNOWN_CHANNEL:
                raise
