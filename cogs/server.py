"""This cog answers `/server`. Its answers are private, as they may hint at the secret."""

import asyncio
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from bot.platform.markup import escape
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, with_request
from bot.wording.language import language_for, languages
from bot.wording.zones import matching_zones, read_zone, zone_label
from cogs.table.sheet import sheet_screen
from engine.phrases import N_


def _native_name(code: str) -> str:
    return language_for(code).locale.display_name or code


_LANGUAGES = [
    app_commands.Choice(name="automatic", value="automatic"),
    *(app_commands.Choice(name=_native_name(code), value=code) for code in languages()),
]


class ServerCog(RoutedCog):
    server = app_commands.Group(
        name="server",
        description=N_("Set up Kwikslag in this server."),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @server.command(description=N_("Set up casual tables."))
    @app_commands.describe(number=N_("See the manual."))
    @with_request
    async def sheet(
        self, request: Request, number: app_commands.Range[int, 1, 7] | None = None
    ) -> None:
        _, manager = request._, request.manager
        request.require_permission("manage_guild")
        request.require_no_secret()
        if number is not None:
            await manager.configure(request.server, lambda server: replace(server, sheet=number))
        chosen = request.server_settings.sheet
        note = _("**New casual tables now use sheet {number}.**", number=chosen)
        sheet = manager.servers.sheet(request.server)
        await request.note_sheet_read(sheet)
        await request.send(sheet_screen(request.formatter(), sheet, note=note))

    @server.command(description=N_("Choose the language of shared messages."))
    @app_commands.describe(language=N_("With automatic, the server's own language is used."))
    @app_commands.choices(language=_LANGUAGES)
    @with_request
    async def language(self, request: Request, language: str) -> None:
        _ = request._
        request.require_permission("manage_guild")
        chosen = language if language in languages() else None
        await request.manager.configure(
            request.server, lambda server: replace(server, language=chosen)
        )
        for match in request.manager.in_progress(request.server):
            request.sync.redraw(match)
        name = _native_name(request.shared_language.code)
        await request.say(_("Shared messages are now in this language: {name}.", name=name))

    @server.command(description=N_("Set the time zone for card nights and the daily deal."))
    @app_commands.describe(zone=N_("Type your country, and pick the choice that shows your time."))
    @with_request
    async def timezone(self, request: Request, zone: str | None = None) -> None:
        _, manager = request._, request.manager
        request.require_permission("manage_guild")
        if zone is not None:
            named = await asyncio.to_thread(read_zone, zone)
            await manager.configure(request.server, lambda server: server.in_zone(named))
        if (chosen := request.server_settings.zone) is None:
            return await request.say(
                _("This server has no time zone yet. Fill in `zone` to set one.")
            )
        now = datetime.fromtimestamp(request.time_of_day, ZoneInfo(chosen))
        answer = _(
            "This server's time zone is {zone}, where it is now {time}. Card nights that are "
            "already waiting keep their times, and so does a daily deal that has begun.",
            zone=escape(chosen),
            time=now.strftime("%H:%M"),
        )
        return await request.say(answer)

    @timezone.autocomplete("zone")
    async def known_zones(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        locale = language_for(interaction.locale.value).locale
        now = interaction.created_at.timestamp()
        # The first search reads every zone's file.
        found = await asyncio.to_thread(matching_zones, typed)
        return [app_commands.Choice(name=zone_label(z, now, locale), value=z) for z in found[:25]]
