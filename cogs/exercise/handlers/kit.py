"""This cog answers `/tournament kit`."""

import asyncio
from functools import partial
from typing import Any, Literal

from discord import app_commands
from discord.app_commands import Range

from bot.documents.kit import paper_kit, unprintable
from bot.platform.kind import Kind
from bot.platform.markup import lines, paragraphs, short_list
from bot.platform.message import Screen, Upload
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, Router, with_request
from cogs.exercise import lookup
from cogs.exercise.handlers.commands import PACK_CHOICES
from engine.exercise.questions import SURVEY, TOPICS
from engine.phrases import N_
from engine.sheets import PACKS

_MAX_CHARACTERS = 100


class KitCog(RoutedCog):
    group = "tournament"

    def __init__(self, router: Router, kind: Kind[Any] | None) -> None:
        super().__init__(router, kind)
        # One kit at a time in the whole process, since each takes a core and much memory.
        self._printing = asyncio.Lock()

    @app_commands.command(description=N_("Get a tournament to print, and play without Discord."))
    @app_commands.describe(
        players=N_("How many will play."),
        table_size=N_("Players at each table (4 if left out)."),
        pack=N_("See the manual."),
        paper=N_("The size of the paper (A4 if left out)."),
    )
    @app_commands.choices(pack=PACK_CHOICES)
    @with_request
    async def kit(
        self,
        request: Request,
        players: Range[int, 6, 250],
        table_size: Range[int, 3, 6] = 4,
        pack: str = "classic",
        paper: Literal["a4", "letter"] = "a4",
    ) -> None:
        _ = request._
        request.require_permission("manage_events")
        request.require_no_secret()
        await request.defer()
        last = await lookup.latest(request.manager, request.server)
        topics, questions = (last.state.topics, last.state.questions) if last else (TOPICS, SURVEY)
        make = partial(
            paper_kit,
            request.shared_language,
            players=players,
            table_size=table_size,
            pack=PACKS[pack],
            paper_size=paper,
            topics=topics,
            questions=questions,
        )
        async with self._printing:
            file = Upload("kwikslag-kit.pdf", await asyncio.to_thread(make))
            missing = await asyncio.to_thread(unprintable, topics, questions)
        about = _("The kit. It holds spoilers, and its first pages are for you alone.")
        warning = missing and lines(
            _(
                "⚠️ The bot has no font for these characters, so they print as boxes: {characters}",
                characters=short_list(missing, _MAX_CHARACTERS),
            ),
            _(
                "Write them in by hand, or ask whoever runs the bot to install a font that has "
                "them."
            ),
        )
        await request.send(Screen(content=paragraphs(about, warning), uploads=(file,)))
