"""Adds this kind of play to the bot."""

from bot.platform.client import Kwikslag
from cogs.casual.commands import CasualCog
from cogs.casual.kind import CasualKind
from cogs.casual.seats import SeatsCog
from cogs.interaction.router import Router
from cogs.sync.coordinator import Sync


async def setup(bot: Kwikslag, sync: Sync, router: Router) -> None:
    kind = CasualKind(bot, sync)
    sync.add_kind(kind)
    await router.add_cogs(CasualCog, SeatsCog, kind=kind)
