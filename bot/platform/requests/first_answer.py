"""Discord takes one first answer to an interaction, and only within three seconds."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.platform.errors import ALREADY_ANSWERED, NETWORK_ERRORS

T = TypeVar("T")

# After a server error discord.py waits 1 second, and after another 3 more, which is too late.
# Starting over after this long fits five calls into Discord's three seconds.
START_OVER_SECONDS = 1.2
TRIES = 3


async def give_first_answer(call: Callable[[], Awaitable[T]], *, slow: bool = False) -> T | None:
    """Try again if the answer is lost or late. A `slow` one, such as an upload, is never late.

    Return None if an earlier try turns out to have arrived.
    """
    for number in range(1, TRIES + 1):
        try:
            async with asyncio.timeout(None if slow or number == TRIES else START_OVER_SECONDS):
                return await call()
        except NETWORK_ERRORS:
            if number == TRIES:
                raise
        except discord.HTTPException as error:
            if number == 1 or error.code != ALREADY_ANSWERED:
                raise
            break
    return None
