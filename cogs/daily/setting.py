"""This cog answers `/server daily`, which says where the day's message goes."""

import discord
from discord import app_commands

from bot.matches.rooms import home_channel
from bot.platform import permissions
from bot.platform.markup import channel_link, escape, lines
from bot.platform.message import Screen
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button, with_request
from bot.platform.sync.reachability import cached_channel
from bot.storage import daily
from cogs.daily.days import DayKind
from engine.phrases import N_


async def _show_setting(request: Request) -> None:
    _, fmt = request._, request.formatter()
    chosen = await daily.channel_of(request.database, request.server)
    day = request.sync.kind(DayKind).open_day(request.server)
    if chosen and cached_channel(request.bot, request.server, chosen):
        where = _("The daily deal's message goes to {channel}.", channel=channel_link(chosen))
        row = [fmt.button(_("Use no fixed channel"), "daily_anywhere")]
    else:
        where = _("The daily deal's message goes where the day's first player types `/daily`.")
        row = []
    moves_later = day and chosen and home_channel(day) != chosen
    zone = request.server_settings.zone or "UTC"
    answer = lines(
        where,
        _("Today's message stays where it is.") if moves_later else "",
        _("A day ends at midnight in {zone}. `/server timezone` changes that.", zone=escape(zone)),
    )
    await request.show(Screen(content=answer, rows=(tuple(row),)))


class SettingCog(RoutedCog):
    group = "server"

    @app_commands.command(name="daily", description=N_("Choose the daily deal's channel."))
    @app_commands.describe(channel=N_("Where the day's one public message goes."))
    @with_request
    async def set_channel(
        self, request: Request, channel: discord.TextChannel | None = None
    ) -> None:
        request.require_permission("manage_guild")
        if channel:
            permissions.refuse_if_any(permissions.missing_in(channel))
            await daily.set_channel(request.database, request.server, channel.id)
            days = request.sync.kind(DayKind)
            reserved = request.manager.is_reserved(request.server, channel.id)
            if (day := days.open_day(request.server)) and days.lacks_message(day) and not reserved:
                await days.move_message(day, channel.id)
        await _show_setting(request)

    @button("daily_anywhere", Who.ANYONE)
    async def press_no_fixed_channel(self, request: Request, no_match: int) -> None:
        request.require_permission("manage_guild")
        await daily.set_channel(request.database, request.server, None)
        await _show_setting(request)
