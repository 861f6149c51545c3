"""Calls to Discord, paced to stay under its global rate limit.

They go by ID: a channel that discord.py has not cached is fetched.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from typing import Final, TypeVar

import discord

from bot.platform.errors import THREAD_SHUT, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE
from bot.platform.follow_ups import FollowUps
from bot.platform.message import Screen
from bot.platform.slots import Slots

T = TypeVar("T")

# Discord allows 50; the rest is room for discord.py's own retries.
CALLS_PER_SECOND = 45
# A call that takes longer is waiting out a limit of its own, and must not hold up the others.
LONGEST_HOLD_SECONDS = 3
A_DAY_IN_MINUTES: Final = 1440
A_WEEK_IN_MINUTES: Final = 10080

# Whose queue a task's calls wait in.
for_server = ContextVar("for_server", default=0)

Overwrites = Mapping[discord.Role | discord.Member | discord.Object, discord.PermissionOverwrite]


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

    async def _in(self, channel: int, request: Callable[[], Awaitable[T]]) -> T:
        """If the channel turns out to be a shut thread, reopen it and try once more."""
        try:
            return await self.call(request)
        except discord.HTTPException as error:
            if error.code not in THREAD_SHUT:
                raise
        await self.reopen(channel)
        return await self.call(request)

    async def guild(self, server: int) -> discord.Guild:
        return self._client.get_guild(server) or await self.call(
            lambda: self._client.fetch_guild(server)
        )

    async def _channel(self, channel: int, kind: type[T]) -> T:
        found = self._client.get_channel(channel) or await self.call(
            lambda: self._client.fetch_channel(channel)
        )
        if not isinstance(found, kind):
            raise TypeError(f"channel {channel} is no {kind.__name__}")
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
        message = await self._in(channel, lambda: target.send(nonce=nonce, **screen.to_send()))
        return message.id

    async def send_pages(self, channel: int, pages: Sequence[Screen], nonce: str) -> list[int]:
        return [await self.send(channel, page, f"{nonce}-{n}") for n, page in enumerate(pages)]

    async def edit(self, channel: int, message: int, screen: Screen) -> bool:
        """Returns whether the message is still there."""
        target = self._client.get_partial_messageable(channel).get_partial_message(message)
        try:
            await self._in(channel, lambda: target.edit(**screen.to_edit()))
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            return False
        return True

    async def delete(self, channel: int, message: int) -> None:
        target = self._client.get_partial_messageable(channel).get_partial_message(message)
        with suppress(discord.NotFound):
            await self._in(channel, target.delete)

    async def own_messages(self, channel: int) -> list[discord.Message]:
        """The bot's part of a channel's latest messages; none if it may not read back."""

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

    async def create_channel(self, server: int, name: str, topic: str, rules: Overwrites) -> int:
        create = (await self.guild(server)).create_text_channel
        return (await self.call(lambda: create(name, topic=topic, overwrites=rules))).id

    async def change_overwrites(self, channel: int, changes: Overwrites) -> None:
        """Those of other roles and members stay as they are. An empty one is taken away."""
        found = await self._channel(channel, discord.TextChannel)
        changed = {target.id for target in changes}
        kept = {
            target: rule for target, rule in found.overwrites.items() if target.id not in changed
        }
        rules = kept | {target: rule for target, rule in changes.items() if not rule.is_empty()}
        await self.call(lambda: found.edit(overwrites=rules))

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
            await self._in(thread, lambda: change(discord.Object(user)))
        except discord.NotFound as error:
            if error.code == UNKNOWN_CHANNEL:
                raise
