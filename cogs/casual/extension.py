"""This module adds the kind of play, its commands and its buttons to the bot."""

from bot.platform.client import Kwikslag
from bot.platform.requests.router import Router
from bot.platform.sync.coordinator import Sync
from cogs.casual.commands import CasualCog
from cogs.casual.kind import CasualKind
from cogs.casual.seats import SeatsCog


async def setup(bot: Kwikslag, sync: Sync, router: Router) -> None:
    kind = CasualKind(bot, sync)
    sync.add_kind(kind)
    await router.add_cogs(CasualCog, SeatsCog, kind=kind)
