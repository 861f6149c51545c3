"""The extension that the client loads by name."""

from discord.ext import commands

from bot.platform.client import Kwikslag
from cogs.about import About
from cogs.casual import Tables
from cogs.housekeeping import Housekeeping
from cogs.interaction.router import Router
from cogs.play import Play
from cogs.server import ServerChoices
from cogs.server_events import Watcher
from cogs.standings import Standings
from cogs.sync.coordinator import Director
from cogs.tournament.commands import Tournaments
from cogs.tournament.debrief import Debriefing
from cogs.tournament.entrants import Entrants
from cogs.tournament.survey import Survey
from cogs.tournament.trainer import Trainer


async def setup(bot: Kwikslag) -> None:
    director = Director(bot)
    cogs: list[commands.Cog] = [
        director,
        Watcher(bot, director),
        Housekeeping(bot),
        Tables(),
        Play(),
        Standings(),
        ServerChoices(),
        About(),
        Tournaments(),
        Entrants(),
        Trainer(),
        Survey(),
        Debriefing(),
    ]
    for cog in (*cogs, Router(bot, cogs)):
        await bot.add_cog(cog)
