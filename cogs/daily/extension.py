"""This module adds the kind of play, its commands and its buttons to the bot."""

from bot.platform.client import Kwikslag
from bot.platform.requests.router import Router
from bot.platform.sync.coordinator import Sync
from cogs.daily.commands import DailyCog, DayCog, TryCog
from cogs.daily.days import DayKind
from cogs.daily.reviewing import RetryCog, ReviewCog
from cogs.daily.setting import SettingCog
from cogs.daily.tries import TryKind


async def setup(bot: Kwikslag, sync: Sync, router: Router) -> None:
    days, tries = DayKind(bot, sync), TryKind(bot, sync)
    sync.add_kind(days)
    sync.add_kind(tries)
    await router.add_cogs(DailyCog, ReviewCog, SettingCog)
    await router.add_cogs(DayCog, kind=days)
    await router.add_cogs(TryCog, RetryCog, kind=tries)
