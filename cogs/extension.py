"""The client loads this extension by name."""

from bot.platform.client import Kwikslag
from bot.platform.requests.router import Router
from bot.platform.sync.coordinator import Sync
from cogs.about import AboutCog
from cogs.card_night import extension as card_night
from cogs.casual import extension as casual
from cogs.daily import extension as daily
from cogs.exercise import extension as exercise
from cogs.housekeeping import HousekeepingCog
from cogs.league import extension as league
from cogs.server import ServerCog
from cogs.server_events import ServerEventsCog
from cogs.standings.commands import StandingsCog
from cogs.table.commands import PlayCog
from cogs.tournaments.commands import TournamentCog

KINDS = (casual.setup, exercise.setup, card_night.setup, daily.setup, league.setup)


async def setup(bot: Kwikslag) -> None:
    sync = Sync(bot)
    router = Router(bot, sync)
    await bot.add_cog(ServerEventsCog(bot, sync))
    await bot.add_cog(HousekeepingCog(bot))
    await router.add_cogs(AboutCog, PlayCog, ServerCog, StandingsCog, TournamentCog)
    for add_kind in KINDS:
        await add_kind(bot, sync, router)
