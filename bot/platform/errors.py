"""What a failed call to Discord means."""

import aiohttp
import discord

from engine.refusals import Refusal


def may_pass(error: Exception) -> bool:
    """Whether trying again later could work."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return isinstance(error, aiohttp.ClientError | OSError | discord.RateLimited | Refusal)


def describe(error: Exception) -> str:
    """An error's own text can hold an address with an interaction token in it."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


# The ways in which an answer can fail to reach Discord.
LOST = (discord.HTTPException, aiohttp.ClientError, OSError)
