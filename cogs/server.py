"""`/server`: a manager's choices. Its answers are private, as they may hint at the secret."""

from dataclasses import replace

import discord
from babel import Locale
from discord import app_commands
from discord.ext import commands

from bot.wording.language import N_, languages
from cogs.casual import casual_sheet, require_not_entered
from cogs.interaction.request import Ask
from cogs.interaction.router import served
from cogs.screens.sheet import sheet_screen

_LANGUAGES = [
    app_commands.Choice(name="automatic", value="automatic"),
    *(
        app_commands.Choice(name=Locale.parse(code, sep="-").display_name or code, value=code)
        for code in languages()
    ),
]


class ServerChoices(commands.Cog):
    server = app_commands.Group(
        name="server",
        description=N_("Set up Kwikslag in this server."),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @server.command(description=N_("Set up casual tables."))
    @app_commands.describe(number=N_("See the manual."))
    @served
    async def sheet(self, ask: Ask, number: app_commands.Range[int, 1, 7] = 1) -> None:
        _ = ask._
        ask.require_permission("manage_guild")
        require_not_entered(ask)
        await ask.manager.configure(ask.server, lambda server: replace(server, sheet=number))
        note = _("**New casual tables now use sheet {number}.**", number=number)
        await ask.send(sheet_screen(ask.pen(), casual_sheet(ask), note=note))

    @server.command(name="new-season", description=N_("Start the standings afresh."))
    @served
    async def new_season(self, ask: Ask) -> None:
        _ = ask._
        ask.require_permission("manage_guild")
        server = await ask.manager.configure(ask.server, lambda s: replace(s, season=s.season + 1))
        await ask.say(
            _(
                "Season {number} has begun. `/standings` still has the old ones.",
                number=server.season,
            )
        )

    @server.command(description=N_("Choose the language of shared messages."))
    @app_commands.describe(language=N_("With automatic, the server's own language is used."))
    @app_commands.choices(language=_LANGUAGES)
    @served
    async def language(self, ask: Ask, language: str) -> None:
        _ = ask._
        ask.require_permission("manage_guild")
        chosen = language if language in languages() else None
        await ask.manager.configure(ask.server, lambda server: replace(server, language=chosen))
        await ask.say(_("Done."))
