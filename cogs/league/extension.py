"""This module adds the seasons, and the commands that run a league, to the bot."""

from bot.platform.client import Kwikslag
from bot.platform.requests.router import Router
from bot.platform.sync.coordinator import Sync
from cogs.league.export import ExportCog
from cogs.league.kind import SeasonKind
from cogs.league.moderation import ModerationCog
from cogs.league.seasons import SeasonsCog


async def setup(bot: Kwikslag, sync: Sync, router: Router) -> None:
    sync.add_kind(SeasonKind(bot, sync))
    await router.add_cogs(SeasonsCog, ModerationCog, ExportCog)
