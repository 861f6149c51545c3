"""Starts the simulated Discord, the bot and the page, in one process."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from discord import Locale

from bot.demo.choices import SOLO, Choices
from bot.demo.page.site import Site
from bot.demo.simulator.server import Simulator
from bot.platform.client import Kwikslag
from bot.platform.permissions import ON_INVITATION
from bot.run import cancel_on_sigterm, finish_requests, use_simulator
from bot.settings import Settings, SetupError
from bot.tasks import Tasks
from bot.wording.language import language_for


@asynccontextmanager
async def demo(
    settings: Settings, *, solo: bool = False, port: int | None = None
) -> AsyncIterator[str]:
    """Yield the page's address. The token and the database in `settings` are never used."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="kwikslag-demo-")))
        simulator = await stack.enter_async_context(Simulator(ON_INVITATION.value))
        own = {"database": folder / "demo.db", "stand_in": simulator.url}
        settings = settings.model_copy(update=own)
        use_simulator(settings)

        tasks = Tasks()
        stack.push_async_callback(tasks.close)
        # It starts in no server, so there is none to wait for.
        bot = Kwikslag(settings, guild_ready_timeout=0)
        stack.push_async_callback(bot.close)
        await bot.login(simulator.token)
        tasks.spawn(bot.connect())
        await bot.wait_until_ready()
        stack.push_async_callback(finish_requests, bot)
        if bot.uploading_faces:
            await bot.uploading_faces

        people = Tasks()
        stack.push_async_callback(people.close)
        choices = Choices(simulator, bot, people).all()
        site = Site(simulator, choices, _locales(), first=SOLO if solo else None, port=port)
        try:
            await stack.enter_async_context(site)
        except OSError as error:
            cause = os.strerror(error.errno or 0)
            raise SetupError(f"Port {port} cannot be used: {cause}. Try another --port.") from None
        yield site.url


def _locales() -> dict[str, str]:
    """Map one of Discord's locales for each of the bot's languages to that language's own name."""
    first: dict[str, str] = {}
    for locale in Locale:
        name = language_for(locale.value).locale.language_name or locale.value
        first.setdefault(name.capitalize(), locale.value)
    return {code: name for name, code in first.items()}


async def serve(
    settings: Settings, *, solo: bool, port: int | None, announce: Callable[[str], None]
) -> None:
    cancel_on_sigterm()
    async with demo(settings, solo=solo, port=port) as address:
        announce(f"Open this page to play; Ctrl-C ends the demo.\n{address}")
        await asyncio.Event().wait()
