"""The extension that the client loads by name."""

from bot.platform.client import Kwikslag
from cogs.about import AboutCog
from cogs.casual import CasualCog
from cogs.housekeeping import HousekeepingCog
from cogs.interaction.router import Router
from cogs.joining import JoiningCog
from cogs.play import PlayCog
from cogs.server import ServerCog
from cogs.server_events import ServerEventsCog
from cogs.standings import StandingsCog
from cogs.sync.coordinator import Sync
from cogs.tournament.commands import TournamentCog
from cogs.tournament.debrief import DebriefCog
from cogs.tournament.hosting import HostingCog
from cogs.tournament.learning import LearningCog
from cogs.tournament.people import PeopleCog
from cogs.tournament.setup import SetupCog
from cogs.tournament.survey import SurveyCog
from cogs.tournament.trainer import TrainerCog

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
