"""This check tries each call that an exercise needs on a real server, and then cleans up."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable
from typing import NamedTuple, TypeVar

import discord
from discord import PermissionOverwrite, Permissions

from bot.matches.records import DiscordError
from bot.platform import overwrites
from bot.platform.errors import CALL_ERRORS, describe, is_retryable
from bot.platform.message import Screen
from bot.platform.overwrites import Overwrites
from bot.platform.permissions import TO_CHANGE_ACCESS, TO_SILENCE
from bot.platform.rest import Rest
from engine.phrases import N_

log = logging.getLogger(__name__)

T = TypeVar("T")

NAME = "kwikslag-check"
TOPIC = "Kwikslag check"
# A call that takes longer is waiting out a rate limit.
CALL_TIMEOUT = 8


class Call(NamedTuple):
    label: str
    needs: Permissions


class Attempt(NamedTuple):
    """A call that failed without a `discord_error` got no answer, and may work another time."""

    call: Call
    failed: bool = False
    discord_error: DiscordError | None = None


_CHANNEL = Call(N_("Make a channel"), Permissions(manage_channels=True))
READ_ONLY = Call(N_("Make it read-only"), TO_SILENCE)
_ACCESS = Call(N_("Change who may see it"), TO_CHANGE_ACCESS)
_POST = Call(
    N_("Post, edit and delete a message in it"),
    Permissions(view_channel=True, send_messages=True, embed_links=True),
)
_THREAD = Call(N_("Make a private thread"), Permissions(create_private_threads=True))
_POST_IN_THREAD = Call(
    N_("Post, edit and delete a message in the thread"),
    Permissions(send_messages_in_threads=True, embed_links=True),
)
_ADD = Call(N_("Let you into the thread"), Permissions(send_messages_in_threads=True))
_DELETE_THREAD = Call(N_("Delete the thread"), Permissions(manage_threads=True))
DELETE_CHANNEL = Call(N_("Delete the channel"), Permissions(manage_channels=True))


async def try_calls(rest: Rest, server: int, user: int) -> list[Attempt]:
    """Try each call, skipping those that depend on one that failed."""
    checker = _Checker(rest, server)
    if channel := await checker.make_channel():
        let_in = {user: PermissionOverwrite(view_channel=True)}
        await checker.attempt(_ACCESS, rest.change_overwrites(server, channel, let_in))
        await checker.attempt(_POST, checker.post(channel))
        if thread := await checker.attempt(_THREAD, rest.create_thread(channel, NAME)):
            await checker.attempt(_POST_IN_THREAD, checker.post(thread))
            await checker.attempt(_ADD, rest.set_member(thread, user, present=True))
            await checker.attempt(_DELETE_THREAD, rest.delete_thread(thread))
        await checker.attempt(DELETE_CHANNEL, rest.delete_channel(channel))
    return checker.attempts


class _Checker:
    def __init__(self, rest: Rest, server: int) -> None:
        self._rest = rest
        self._server = server
        self.attempts: list[Attempt] = []

    async def attempt(self, call: Call, work: Awaitable[T]) -> T | None:
        try:
            async with asyncio.timeout(CALL_TIMEOUT):
                result = await work
        except CALL_ERRORS as error:
            log.warning("Check of server %s, %r: %s", self._server, call.label, describe(error))
            discord_error = None
            if isinstance(error, discord.HTTPException) and not is_retryable(error):
                discord_error = DiscordError(error.code, error.text)
            self.attempts.append(Attempt(call, True, discord_error))
            return None
        self.attempts.append(Attempt(call))
        return result

    async def make_channel(self) -> int | None:
        """Make a hidden, read-only channel. If that fails, a plain one shows which part did."""
        server, staff = self._server, [(await self._rest.guild(self._server)).me.id]
        hidden = overwrites.with_viewers({}, server, overwrites.only_these(server, ()), staff)
        rules = overwrites.as_read_only(hidden, server, staff)
        if channel := await self.attempt(READ_ONLY, self._create(rules)):
            self.attempts.insert(0, Attempt(_CHANNEL))
            return channel
        read_only = self.attempts.pop()
        if channel := await self.attempt(_CHANNEL, self._create({})):
            self.attempts.append(read_only)
        return channel

    async def post(self, channel: int) -> None:
        message = await self._rest.send(channel, Screen(text="1"), secrets.token_hex(10))
        await self._rest.edit(channel, message, Screen(text="2"))
        await self._rest.delete(channel, message)

    async def _create(self, rules: Overwrites) -> int:
        if left_over := await self._rest.find_channel(self._server, TOPIC):
            await self._rest.delete_channel(left_over)
        return await self._rest.create_channel(self._server, NAME, TOPIC, rules)
