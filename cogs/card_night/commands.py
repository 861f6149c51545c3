"""`/tournament open` creates a card night."""

from datetime import datetime
from functools import partial
from typing import Literal

import discord
from babel.dates import format_datetime
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.platform.client import Kwikslag
from bot.platform.markup import timestamp
from bot.platform.message import EVERYONE
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, with_request
from bot.wording.errors import SENTENCES
from bot.wording.language import language_for
from bot.wording.times import read_time
from bot.wording.user_text import clean_line
from cogs.card_night import hosting
from engine.card_night.games import create
from engine.card_night.state import NightOptions
from engine.card_night.values import Ping, Scoring, Weekly
from engine.errors import Reason, UserError, require
from engine.phrases import N_

# Discord's limit, for a choice's name and for its value.
_CHOICE_LENGTH = 100


def _read_start(
    request: Request, typed: str | None, *, weekly: bool
) -> tuple[float | None, Weekly | None]:
    if not (typed and typed.strip()):
        require(not weekly, Reason.REPEAT_WITHOUT_TIME)
        return None, None
    zone, now = request.server_settings.zone, request.time_of_day
    require(zone or not weekly, Reason.NO_ZONE)
    starts = round(read_time(typed, now, zone, request._.code))
    return starts, Weekly(starts, zone) if weekly and zone else None


def _read_ping(request: Request, role: discord.Role | None) -> Ping | None:
    if role is None:
        return None
    any_role = request.interaction.permissions.mention_everyone
    require(role.mentionable or any_role, Reason.ROLE_NOT_MENTIONABLE)
    by_bot = request.interaction.app_permissions.mention_everyone
    require(role.mentionable or by_bot, Reason.ROLE_NOT_MENTIONABLE_BY_BOT)
    return Ping(EVERYONE if role.is_default() else role.id, any_role)


class CardNightCog(RoutedCog):
    group = "tournament"

    @app_commands.command(name="open", description=N_("Hold a card night in this channel."))
    @app_commands.describe(
        name=N_("What to call it."),
        games=N_("How many games to play (6 if left out)."),
        table_size=N_("Players at each table (3 if left out)."),
        computers=N_("How many computer players to seat."),
        scoring=N_("Rank by rounds above par (if left out), or by sets won."),
        starts=N_("When it starts, such as 20:00 or in 30 minutes. If left out, you start it."),
        repeat=N_("Hold it again every week, until it is stopped."),
        ping=N_("A role to mention when the lobby opens."),
    )
    @with_request
    async def open_(
        self,
        request: Request,
        name: Range[str, 1, 60] | None = None,
        games: Range[int, 1, 20] = 6,
        table_size: Range[int, 3, 6] = 3,
        computers: Range[int, 0, 200] = 0,
        scoring: Literal["par", "sets"] = "par",
        starts: Range[str, 1, 100] | None = None,
        repeat: Literal["weekly"] | None = None,
        ping: discord.Role | None = None,
    ) -> None:
        request.require_usable_channel()
        manager = request.manager
        time, weekly = _read_start(request, starts, weekly=bool(repeat))
        sheet = manager.servers.sheet(request.server)
        build = partial(
            create,
            hosts=(request.person,),
            name=clean_line(name or ""),
            options=NightOptions(
                sheet, games, table_size, Scoring(scoring), time, weekly, _read_ping(request, ping)
            ),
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
        """Show how the time is read. The value is a timestamp, so a late pick keeps that time."""
        if not 0 < len(typed.strip()) <= _CHOICE_LENGTH:
            return []
        _, now = language_for(interaction.locale.value), interaction.created_at.timestamp()
        server = interaction.client.manager.servers[interaction.guild_id or 0]
        try:
            starts = round(read_time(typed, now, server.zone, _.code))
        except UserError as user_error:
            why = _(SENTENCES[user_error.reason]).replace("`", "")
            return [Choice(name=f"❌ {why}", value=typed.strip())]
        # `read_time` can read this form too, since Discord may send a choice's name for its value.
        local = datetime.fromtimestamp(starts, server.zone_or_utc)
        shown = format_datetime(local, "EEEE d MMMM y HH:mm", locale=_.locale)
        return [Choice(name=f"{shown} ({server.zone_or_utc})", value=timestamp(starts, "F"))]
