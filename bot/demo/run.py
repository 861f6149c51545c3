"""`kwikslag demo`: the real bot on a simulated server, shown in a browser."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import discord
import simcord
from simcord import ChannelHandle, MemberActor
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker, _process_media

from bot import create_bot
from bot.platform.client import Kwikslag
from bot.platform.faces import draw_face
from bot.platform.message import Button, Screen
from bot.run import cancel_on_sigterm
from bot.settings import Settings, SetupError

WELCOME = Screen(
    text=(
        "**This server is a simulation.** Press **Deal** to play against three computers, or type "
        "`/` for the commands. Trainers can try the solo tournament, which ends in spoilers."
    ),
    rows=((Button("Solo tournament", "k1:solo:0"),),),
)


class _OwnPictures(MediaWorker):
    """The page's own decoder starts a process for each picture and fails on a ninth in line.

    That guards against strangers' files. Ours are the bot's, and a hand is nine at once.
    """

    async def validate(
        self, key: str, blob: bytes, *, media_time: float | None = None
    ) -> MediaInfo:
        return _process_media(blob, media_time or 0.0)


@asynccontextmanager
async def demo(
    *, solo: bool = False, port: int | None = None, seed: int | None = None
) -> AsyncIterator[Preview]:
    """Timers are off, as the page only redraws after a click. The host's `.env` is not read."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="kwikslag-demo-")))
        settings = Settings.model_construct(
            database=folder / "demo.db",
            turn_seconds=0,
            pace_seconds=0,
            object_seconds=0,
            dispute_seconds=0,
            seed=seed,
        )
        bot = create_bot(settings)
        env = await stack.enter_async_context(
            simcord.run(bot, shard_count=1, settle_timeout=30, check_errors=False)
        )
        stack.push_async_callback(bot.close)

        env.backend.bot_user.name = "Kwikslag"
        guild = env.create_guild("Kwikslag demo")
        channel = guild.create_text_channel("card-table")
        manager = discord.Permissions(manage_guild=True, manage_events=True)
        host = guild.create_role("Host", permissions=manager)
        you = guild.add_member(env.create_user("Guest"), roles=[host])
        await env.settle()
        if solo:
            await you.slash(channel, "tournament solo")
        else:
            await bot.rest.send(channel.id, WELCOME, "welcome")
            await you.slash(channel, "table start", computers=3, sets=1)

        page = preview(env, channel, you, port)
        try:
            await stack.enter_async_context(page)
        except (OSError, simcord.SetupError) as error:
            raise SetupError(
                f"The page could not be served ({error}). Try another --port."
            ) from None
        yield page


def preview(
    env: simcord.Env, channel: ChannelHandle, viewer: MemberActor, port: int | None = None
) -> Preview:
    faces = _faces(cast(Kwikslag, env.bot))
    page = env.preview(channel, viewers=[viewer], layout="channel", port=port, assets=faces)
    page._media_worker = _OwnPictures()
    return page


def _faces(bot: Kwikslag) -> dict[str, tuple[str, bytes]]:
    """The pictures that Discord's own servers would hand to the page."""
    return {
        f"{CDN_BASE}/emojis/{discord.PartialEmoji.from_str(emoji).id}.png": (
            "face.png",
            draw_face(card),
        )
        for card, emoji in bot.faces.items()
    }


async def serve(*, solo: bool, port: int | None, announce: Callable[[str], None]) -> None:
    cancel_on_sigterm()
    async with demo(solo=solo, port=port) as page:
        announce(f"Open this page to play; Ctrl-C ends the demo.\n{page.url}")
        await page.wait_closed()
