"""Connecting to Discord, and stopping cleanly."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot import create_bot
from bot.platform.client import Kwikslag
from bot.platform.errors import describe
from bot.settings import Settings, SetupError

log = logging.getLogger(__name__)

GRACE_SECONDS = 2


def use_stand_in(settings: Settings) -> None:
    """Point discord.py at a loopback stand-in, if one is set. It holds for the whole process.

    discord.py has no public way to do this.
    """
    if settings.stand_in:
        address = URL(settings.stand_in)
        Route.BASE = str(address.with_path("/api/v10"))
        DiscordWebSocket.DEFAULT_GATEWAY = address.with_scheme("ws").with_path("/gateway")


@contextmanager
def explained() -> Iterator[None]:
    """Turn a failure to log in into one line for the host."""
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(
            "Discord refused DISCORD_TOKEN. Reset the token on the Bot page of the Developer "
            "Portal and paste the new one into .env."
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise SetupError(
            f"Discord could not be reached ({describe(error)}). Check the network and try again."
        ) from None


def cancel_on_sigterm() -> None:
    """Make SIGTERM end the current task, as Ctrl-C already does."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    if task:
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))


def _tune_python() -> None:
    # A full collection stops every table. Spare it the libraries, and make it rare.
    gc.freeze()
    gc.set_threshold(10_000)
    # The database's thread needs the GIL a dozen times a move, and by default waits 5 ms each time.
    sys.setswitchinterval(0.0002)


async def _finish_requests(bot: Kwikslag) -> None:
    """Take no more clicks, and answer those in hand while the database is still open."""
    with suppress(TimeoutError):
        async with asyncio.timeout(GRACE_SECONDS / 2):
            await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()))
    await bot.requests.close(grace=GRACE_SECONDS)


async def run_bot(settings: Settings) -> None:
    token = settings.token()
    use_stand_in(settings)
    cancel_on_sigterm()
    bot = create_bot(settings)
    _tune_python()
    try:
        with explained():
            await bot.start(token)
    except asyncio.CancelledError:
        log.info("Stopping")
        await _finish_requests(bot)
    finally:
        await bot.close()
