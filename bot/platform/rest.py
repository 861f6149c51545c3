"""Calls to Discord, paced to stay under its global rate limit.

They go by ID, so that nothing depends on what discord.py has cached.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, Final, TypeVar

import discord
from discord.http import HTTPClient, handle_message_parameters
from discord.webhook.async_ import async_context

from bot.platform.message import Screen

T = TypeVar("T")

# Discord allows 50; the rest is room for discord.py's own retries.
CALLS_PER_SECOND = 45
# A call that takes longer is waiting out a limit of its own, and must not hold up the others.
LONGEST_HOLD_SECONDS = 3
TEXT: Final = 0
UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
THREAD_SHUT = (50083, 160005)
A_WEEK_IN_MINUTES = 7 * 24 * 60

# A role or member, and what a channel allows and denies them.
Overwrites = Mapping[discord.Object, discord.PermissionOverwrite]


class Rest:
    def __init__(self, client: discord.Client, *, paced: bool) -> None:
        self._client = client
        self._slots = asyncio.Semaphore(CALLS_PER_SECOND) if paced else None

    @property
    def _http(self) -> HTTPClient:
        return self._client.http

    async def call(self, request: Callable[[], Awaitable[T]]) -> T:
        """A call holds its slot until a second after its answer, so no delay can bunch them."""
        if self._slots is None:
            return await request()
        await self._slots.acquire()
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

    async def reopen(self, thread: int) -> None:
        await self.call(lambda: self._http.edit_channel(thread, archived=False, locked=False))

    async def send(self, channel: int, screen: Screen, nonce: str) -> int:
        """For a few minutes, Discord answers a repeated nonce with the first message."""
        target = self._client.get_partial_messageable(channel)
        message = await self._in(channel, lambda: target.send(nonce=nonce, **screen.to_send()))
        return message.id

    async def edit(self, channel: int, message: int, screen: Screen) -> None:
        target = self._client.get_partial_messageable(channel).get_partial_message(message)
        await self._in(channel, lambda: target.edit(**screen.to_edit()))

    async def delete(self, channel: int, message: int) -> None:
        with suppress(discord.NotFound):
            await self._in(channel, lambda: self._http.delete_message(channel, message))

    async def own_messages(self, channel: int) -> list[Any]:
        """The bot's part of a channel's latest messages; none if it may not read back."""
        try:
            latest = await self.call(lambda: self._http.logs_from(channel, 100))
        except discord.Forbidden:
            return []
        me = self._client.user
        return [message for message in latest if me and int(message["author"]["id"]) == me.id]

    async def channels(self, server: int) -> list[Any]:
        return await self.call(lambda: self._http.get_all_guild_channels(server))

    async def create_channel(self, server: int, name: str, topic: str, rules: Overwrites) -> int:
        options: dict[str, Any] = {"name": name, "topic": topic}
        options["permission_overwrites"] = _payload(rules)
        channel = await self.call(lambda: self._http.create_channel(server, TEXT, **options))
        return int(channel["id"])

    async def set_overwrites(self, channel: int, rules: Overwrites) -> None:
        payload = _payload(rules)
        await self.call(lambda: self._http.edit_channel(channel, permission_overwrites=payload))

    async def delete_channel(self, channel: int) -> None:
        with suppress(discord.NotFound):
            await self.call(lambda: self._http.delete_channel(channel))

    async def threads(self, server: int, parent: int) -> dict[str, int]:
        active = await self.call(lambda: self._http.get_active_threads(server))
        return {t["name"]: int(t["id"]) for t in active["threads"] if int(t["parent_id"]) == parent}

    async def create_thread(self, parent: int, name: str) -> int:
        options: dict[str, Any] = {
            "name": name,
            "type": discord.ChannelType.private_thread.value,
            # Neither edits nor clicks keep a thread from being archived.
            "auto_archive_duration": A_WEEK_IN_MINUTES,
            "invitable": False,
        }
        thread = await self.call(lambda: self._http.start_thread_without_message(parent, **options))
        return int(thread["id"])

    async def set_member(self, thread: int, user: int, *, present: bool) -> None:
        """Someone who has left the server, or cannot be let in, does not hold up their table."""
        change = self._http.add_user_to_thread if present else self._http.remove_user_from_thread
        try:
            await self._in(thread, lambda: change(thread, user))
        except discord.NotFound as error:
            if error.code == UNKNOWN_CHANNEL:
                raise
        except discord.Forbidden:
            if not present:
                raise


async def edit_by_token(
    client: discord.Client, token: str, followup: int | None, screen: Screen
) -> None:
    """Change an interaction's first answer, or a follow-up. This is outside the global limit."""
    hook = discord.Webhook.partial(client.application_id or 0, token, client=client)
    if followup:
        await hook.edit_message(followup, **screen.to_edit())
        return
    # discord.py offers this only on an `Interaction`, which is too big to keep for every player.
    with handle_message_parameters(**screen.to_edit()) as parameters:
        await async_context.get().edit_original_interaction_response(
            hook.id, token, session=hook.session, payload=parameters.payload
        )


def _payload(rules: Overwrites) -> list[dict[str, Any]]:
    return [
        {
            "id": target.id,
            "type": 0 if target.type is discord.Role else 1,
            "allow": str(overwrite.pair()[0].value),
            "deny": str(overwrite.pair()[1].value),
        }
        for target, overwrite in rules.items()
    ]
