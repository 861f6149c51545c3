"""These functions say what a failed call to Discord means."""

import aiohttp
import discord

from engine.errors import UserError

# Not every `OSError`: one from the disk says nothing about the network.
NETWORK_ERRORS = (aiohttp.ClientError, ConnectionError, TimeoutError)
# The ways in which a call can fail.
CALL_ERRORS = (discord.HTTPException, *NETWORK_ERRORS)
UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
THREAD_CLOSED = (50083, 160005)
ALREADY_ANSWERED = 40060
# The bot is out of the server, or the server holds all the channels or threads that it can.
_FIXABLE = (10004, 30013, 160006)
EXPLANATION_LENGTH = 300
_TWO_COPIES = (
    "If this keeps happening, a second copy of the bot is running with the same token and shards, "
    "and answers first. Stop one of them."
)


def is_retryable(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return isinstance(error, (*NETWORK_ERRORS, discord.RateLimited, UserError))


def describe(error: Exception) -> str:
    """Only Discord's own text is safe: another error's can hold an address with a token in it."""
    if isinstance(error, discord.HTTPException):
        explanation = " ".join(error.text.split())[:EXPLANATION_LENGTH]
        if error.code == ALREADY_ANSWERED:
            explanation += f" {_TWO_COPIES}"
        return f"HTTP {error.status}, code {error.code}: {explanation}"
    return type(error).__name__


def is_channel_lost(error: discord.HTTPException) -> bool:
    """Return whether the channel was deleted, or is a thread that could not be reopened."""
    return error.code == UNKNOWN_CHANNEL or error.code in THREAD_CLOSED


def is_refused(error: discord.HTTPException) -> bool:
    """Return whether Discord will go on refusing this call, in a channel that is still usable."""
    return not is_retryable(error) and not is_channel_lost(error)


def is_fixable(error: discord.HTTPException) -> bool:
    """Return whether someone in the server can put it right. If not, the call is at fault."""
    return error.status == 403 or error.code in _FIXABLE


def is_gone(error: discord.HTTPException) -> bool:
    """Return whether a private message, or the token that edits it, no longer exists."""
    return error.status in (401, 404)
