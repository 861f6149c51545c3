"""The extension that the client loads by name."""

from discord.ext import commands

from bot.platform.client import Kwikslag
from cogs.about import About
from cogs.debriefing import Debriefing
from cogs.entrants import Entrants
from cogs.housekeeping import Housekeeping
from cogs.play import Play
from cogs.router import Router
from cogs.server import ServerChoices
from cogs.stage.director import Director
from cogs.stage.watcher import Watcher
from cogs.standings import Standings
from cogs.survey import Survey
from cogs.tables import Tables
from cogs.tournaments import Tournaments
from cogs.trainer import Trainer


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
