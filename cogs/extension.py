"""The extension that the client loads by name."""

from bot.platform.client import Kwikslag
from cogs.about import AboutCog
from cogs.card_night.buttons import HostingCog
from cogs.casual.commands import CasualCog
from cogs.exercise.handlers.commands import TournamentCog
from cogs.exercise.handlers.debrief import DebriefCog
from cogs.exercise.handlers.learning import LearningCog
from cogs.exercise.handlers.people import PeopleCog
from cogs.exercise.handlers.setup import SetupCog
from cogs.exercise.handlers.survey import SurveyCog
from cogs.exercise.handlers.trainer import TrainerCog
from cogs.housekeeping import HousekeepingCog
from cogs.interaction.router import Router
from cogs.joining import JoiningCog
from cogs.server import ServerCog
from cogs.server_events import ServerEventsCog
from cogs.standings.commands import StandingsCog
from cogs.sync.coordinator import Sync
from cogs.table.commands import PlayCog

ROUTED = (
    AboutCog,
    CasualCog,
    JoiningCog,
    PlayCog,
    ServerCog,
    StandingsCog,
    TournamentCog,
    LearningCog,
    TrainerCog,
    HostingCog,
    SetupCog,
    PeopleCog,
    SurveyCog,
    DebriefCog,
)


async def setup(bot: Kwikslag) -> None:
    sync = Sync(bot)
    router = Router(bot, sync)
    for cog in (ServerEventsCog(bot, sync), HousekeepingCog(bot), *(c(router) for c in ROUTED)):
        await bot.add_cog(cog)
