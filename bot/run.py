"""Connects to Discord, and stops cleanly."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot import create_bot, diagnosis
from bot.platform.client import Kwikslag
from bot.platform.startup import ration_logins
from bot.settings import Settings, SetupError, misspelt_settings
from engine.errors import UserError

log = logging.getLogger(__name__)

GRACE_SECONDS = 2


def use_simulator(settings: Settings) -> None:
    """Point discord.py at a simulated Discord, if one is set. It holds for the whole process.

    discord.py has no public way to do this.
    """
    if settings.stand_in:
        address = URL(settings.stand_in)
        Route.BASE = str(address.with_path("/api/v10"))
        DiscordWebSocket.DEFAULT_GATEWAY = address.with_scheme("ws").with_path("/gateway")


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


async def finish_requests(bot: Kwikslag) -> None:
    """Take no more clicks, and answer those in progress while the database is still open."""
    if bot.is_ready():
        bot.manager.timers.stop()
    with suppress(TimeoutError):
        async with asyncio.timeout(GRACE_SECONDS / 2):
            await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()))
    await bot.requests.close(grace=GRACE_SECONDS)


def start_logging(level: int = logging.INFO) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("discord").setLevel(logging.WARNING)
    # It warns of voice, which the bot has no use for, and of what `check_application` refuses.
    logging.getLogger("discord.client").setLevel(logging.ERROR)
    logging.getLogger("discord.shard").addFilter(diagnosis.shorten_retry_log)


async def _warn_when_ready(bot: Kwikslag) -> None:
    await bot.wait_until_ready()
    assert bot.application
    # With only some of the shards, the servers may all be another process's.
    in_a_server = bool(bot.guilds or bot.settings.shard_ids)
    for warning in diagnosis.warnings_about(bot.application, in_a_server=in_a_server):
        log.warning(warning)


async def run_bot(settings: Settings) -> None:
    for warning in misspelt_settings():
        log.warning(warning)
    token = settings.token()
    use_simulator(settings)
    cancel_on_sigterm()
    bot = create_bot(settings)
    _tune_python()
    try:
        with diagnosis.as_setup_error():
            await bot.login(token)
            await ration_logins(bot)
            bot.tasks.spawn(_warn_when_ready(bot))
            await bot.connect()
    except UserError:
        raise SetupError("The games could not be loaded. The line above says why.") from None
    except asyncio.CancelledError:
        log.info("Stopping")
        await finish_requests(bot)
    finally:
        await bot.close()
