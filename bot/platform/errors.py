"""What a failed call to Discord means."""

import aiohttp
import discord

from engine.refusals import Refusal

# The ways in which an answer can fail to reach Discord.
LOST = (discord.HTTPException, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
THREAD_SHUT = (50083, 160005)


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


def is_channel_lost(error: discord.HTTPException) -> bool:
    """It was deleted, or is a thread that could not be opened again."""
    return error.code == UNKNOWN_CHANNEL or error.code in THREAD_SHUT


def is_rejection(error: discord.HTTPException) -> bool:
    """Whether Discord will go on refusing this call, in a channel that can still be used."""
    return not may_pass(error) and not is_channel_lost(error)


def is_gone(error: discord.HTTPException) -> bool:
    """Whether a private message, or the token that reaches it, is no more."""
    return error.status in (401, 404)
