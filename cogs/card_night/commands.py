"""`/tournament open`."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.platform.client import Kwikslag
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, served
from bot.wording.user_text import clean_line
from cogs.card_night import hosting
from cogs.card_night.start_suggestion import suggest_start
from engine.card_night.games import create
from engine.card_night.state import NightOptions
from engine.card_night.values import Scoring
from engine.phrases import N_


class CardNightCog(RoutedCog):
    group = "tournament"

    @app_commands.command(name="open", description=N_("Hold a card night in this channel."))
    @app_commands.describe(
        name=N_("What to call it."),
        games=N_("How many games to play (6 if left out)."),
        table_size=N_("Players at each table (4 if left out)."),
        computers=N_("How many computer players to seat."),
        scoring=N_("Rank by rounds above par (if left out), or by sets won."),
        starts=N_("When it starts, such as 20:00 or in 30 minutes. If left out, you start it."),
        repeat=N_("Hold it again every week, until it is stopped."),
    )
    @served
    async def open_(
        self,
        request: Request,
        name: Range[str, 1, 60] | None = None,
        games: Range[int, 1, 20] = 6,
        table_size: Range[int, 3, 6] = 4,
        computers: Range[int, 0, 200] = 0,
        scoring: Literal["par", "sets"] = "par",
        starts: Range[str, 1, 100] | None = None,
        repeat: Literal["weekly"] | None = None,
    ) -> None:
        request.require_permission("manage_events")
        request.require_usable_channel()
        manager = request.manager
        time, weekly = hosting.read_start(request, starts, weekly=bool(repeat))
        sheet = manager.servers.sheet(request.server)
        build = partial(
            create,
            hosts=(request.person,),
            name=clean_line(name or ""),
            options=NightOptions(sheet, games, table_size, Scoring(scoring), time, weekly),
            seed=manager.new_seed(),
            computers=computers,
        )
        match = await manager.create(request.interaction.id, request.server, request.channel, build)
        await request.sync.wait_for(match)
        await hosting.show_to_host(request, match)

    @open_.autocomplete("starts")
    async def offer_start(
        self, interaction: discord.Interaction[Kwikslag], typed: str
    ) -> list[app_commands.Choice[str]]:
        return suggest_start(interaction, typed)
