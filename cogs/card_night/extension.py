"""This module adds the kind of play, its commands and its buttons to the bot."""

from bot.platform.client import Kwikslag
from bot.platform.requests.router import Router
from bot.platform.sync.coordinator import Sync
from cogs.card_night.changing import ChangingCog
from cogs.card_night.commands import CardNightCog
from cogs.card_night.hosting import HostingCog
from cogs.card_night.joining import SignUpCog
from cogs.card_night.kind import CardNightKind
from cogs.card_night.results import ResultsCog


async def setup(bot: Kwikslag, sync: Sync, router: Router) -> None:
    kind = CardNightKind(bot, sync)
    sync.add_kind(kind)
    await bot.add_cog(kind.lobby_checks)
    await router.add_cogs(CardNightCog, SignUpCog, HostingCog, ChangingCog, ResultsCog, kind=kind)
