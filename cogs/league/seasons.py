"""This cog answers `/server seasons` and `/server new-season`."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.matches.records import Server
from bot.platform.formatter import Formatter
from bot.platform.markup import channel_link, escape, lines, role_link, timestamp
from bot.platform.message import Screen
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button, with_request
from bot.storage import league, totals
from cogs.league import roles, screens
from cogs.league.kind import SeasonKind
from engine.errors import Reason, require
from engine.phrases import N_


async def _show_settings(request: Request) -> None:
    _, kind = request._, request.sync.kind(SeasonKind)
    server = request.server_settings.at(request.time_of_day)
    channel, row = kind.podium_channel(server.id), []
    if server.season_ends:
        time, zone = timestamp(server.season_ends, "f"), escape(server.zone or "UTC")
        length = _(
            "Season {number} ends with the month in {zone}: {time}.",
            number=server.season,
            zone=zone,
            time=time,
        )
        if channel:
            where = _("Its podium goes to {channel}.", channel=channel_link(channel))
        else:
            where = _("⚠️ The bot cannot post its podium. Set `length` again, in another channel.")
    else:
        length = _("Season {number} lasts until `/server new-season`.", number=server.season)
        where = ""
    role = _("The champion gets no role.")
    if server.champion_role:
        role = _("Each new champion gets {role}.", role=role_link(server.champion_role))
        row = [request.formatter().button(_("Give no role"), "no_role")]
    await request.show(Screen(content=lines(length, where, role), rows=(tuple(row),)))


class SeasonsCog(RoutedCog):
    group = "server"

    @app_commands.command(
        description=N_("Choose how long a season lasts, and its champion's role.")
    )
    @app_commands.describe(
        length=N_("A monthly season ends by itself, and its podium goes to this channel."),
        champion=N_("A role that moves to each new champion."),
    )
    @with_request
    async def seasons(
        self,
        request: Request,
        length: Literal["monthly", "manual"] | None = None,
        champion: discord.Role | None = None,
    ) -> None:
        request.require_permission("manage_guild")
        now, kind = request.time_of_day, request.sync.kind(SeasonKind)
        if champion:
            assert isinstance(request.interaction.user, discord.Member)
            roles.require_suitable(champion, request.interaction.user)
        if length == "monthly":
            request.require_usable_channel()

        def change(server: Server) -> Server:
            server = server.at(now)
            if length == "monthly":
                ends = server.season_ends or server.end_of_month(now)
                server = replace(server, season_ends=ends, season_channel=request.channel)
            elif length == "manual":
                server = replace(server, season_ends=None)
            return replace(server, champion_role=champion.id) if champion else server

        if length == "monthly":
            # Its match comes first, so that no crash leaves a monthly season without one.
            await kind.match_of(request.server, request.manager.season(request.server))
        if length or champion:
            await request.manager.configure(request.server, change)
            await kind.check_now(request.server)
        await _show_settings(request)

    @button("no_role", Who.ANYONE)
    async def press_no_role(self, request: Request, no_match: int) -> None:
        request.require_permission("manage_guild")
        await request.manager.configure(
            request.server, lambda old: replace(old, champion_role=None)
        )
        await _show_settings(request)

    @app_commands.command(name="new-season", description=N_("Start the standings afresh."))
    @with_request
    async def new_season(self, request: Request) -> None:
        _ = request._
        request.require_permission("manage_guild")
        number = request.manager.season(request.server) + 1
        question = _(
            "Begin season {number}? The standings start afresh, and games in play count in the "
            "old season.",
            number=number,
        )
        await request.confirm(question, 0, "season", number)

    @button("season", Who.ANYONE)
    async def confirm_new_season(self, request: Request, no_match: int, number: int) -> None:
        _, kind, now = request._, request.sync.kind(SeasonKind), request.time_of_day
        request.require_permission("manage_guild")

        def begin(server: Server) -> Server:
            server = server.at(now)
            require(number == server.season + 1, Reason.SEASON_BEGUN)
            # Monthly seasons keep the channel that was chosen for them.
            channel = server.season_channel if server.season_ends else request.channel
            return replace(server, season=number, season_channel=channel)

        begin(request.server_settings)
        await kind.end_by_hand(request.server, number - 1)
        await request.manager.configure(request.server, begin)
        begun = _(
            "Season {number} has begun. `/standings season:{old}` shows the last one.",
            number=number,
            old=number - 1,
        )
        await request.show(Screen(content=begun))
        await request.send(await _announcement(request, number), public=True)
        await kind.check_now(request.server)


async def _announcement(request: Request, number: int) -> Screen:
    """If the old season has a league, its podium is that of the league, and follows."""
    _, database, server = request.shared_language, request.database, request.server
    if request.sync.kind(SeasonKind).is_awaited(server, number - 1):
        note = _("The league's podium follows once today's deal and any card night have ended.")
        return screens.new_season(Formatter(_), number, (), note)
    last = await totals.page_of(database, server, totals.season_scope(number - 1), 0, 0)
    has_league = await league.ranking(database, server, number - 1).size()
    return screens.new_season(Formatter(_), number, () if has_league else last.lines)
