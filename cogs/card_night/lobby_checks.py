"""These checks ask Discord about a lobby's channel and players, as it reports no such changes."""

import logging
from functools import partial

import discord
from discord.ext import commands

from bot.matches.records import Match
from bot.matches.rooms import HOME, home_channel, room
from bot.platform import permissions
from bot.platform.client import Kwikslag
from bot.platform.errors import CALL_ERRORS, describe
from bot.platform.sync.boards import button_ids
from bot.platform.sync.coordinator import Sync
from bot.platform.sync.drawing import shared_formatter
from bot.platform.sync.reachability import cached_channel
from cogs.card_night import schedule
from engine.card_night import entrants
from engine.card_night.state import CardNight

log = logging.getLogger(__name__)


class LobbyChecks(commands.Cog):
    def __init__(self, bot: Kwikslag, sync: Sync) -> None:
        self._bot = bot
        self._sync = sync
        # The archived threads that were found locked. discord.py keeps nothing of them.
        self._locked: set[int | None] = set()

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        for match in schedule.in_progress(self._bot.manager, event.guild_id):
            if match.state.in_lobby and home_channel(match) == event.thread_id:
                await self._inspect_and_redraw(match)

    async def check_unless_postponed(self, match: Match[CardNight]) -> None:
        """Skip a lobby that waits for another match to end, since its timer fires too often."""
        manager = self._bot.manager
        blocked = manager.is_reserved(match.server, match.channel) or schedule.is_channel_taken(
            manager, match
        )
        if not (blocked and match.state.postponed):
            await self._inspect_and_redraw(match)

    async def _inspect_and_redraw(self, match: Match[CardNight]) -> None:
        await self.inspect(match)
        self._sync.redraw(match)
        self._bot.manager.timers.update_clocks([match])

    async def inspect(self, match: Match[CardNight]) -> None:
        if await _reopen_thread(self._bot, match):
            self._locked.discard(match.channel)
        else:
            self._locked.add(match.channel)
        self._bot.manager.timers.retry_unreachable(match.server)
        await drop_departed(self._bot, match)

    def can_call_players(self, match: Match[CardNight]) -> bool:
        """A card night that started unannounced would be called off for want of players."""
        channel = cached_channel(self._bot, match.server, home_channel(match))
        if channel is None:
            return not (match.discord_errors or match.channel in self._locked)
        if isinstance(channel, discord.Thread) and channel.locked:
            return False
        return not permissions.missing_in(channel).value


async def drop_departed(bot: Kwikslag, match: Match[CardNight]) -> None:
    """Take those who have left the server off the lobby. With no answer, everyone stays on it."""
    guild, users = bot.get_guild(match.server), list(match.state.names)
    if guild is None or not match.state.in_lobby:
        return
    present = await bot.connection.members_among(guild, users)
    if present is not None and (departed := set(users) - present):
        drop = partial(entrants.drop_departed, users=departed)
        await bot.manager.act(match.server, match.id, drop)


async def _reopen_thread(bot: Kwikslag, match: Match[CardNight]) -> bool:
    """Reopen an archived thread, whose buttons are disabled. Return False if it is locked."""
    channel = home_channel(match)
    # discord.py holds every channel and thread but the archived ones.
    if channel is None or bot.get_channel(channel):
        return True
    try:
        thread = await bot.rest.call(partial(bot.fetch_channel, channel))
        if isinstance(thread, discord.Thread):
            if thread.locked:
                return False
            await bot.rest.call(partial(thread.edit, archived=False))
    except CALL_ERRORS as error:
        log.warning("Could not reopen the thread of %s: %s", match, describe(error))
    return True


async def is_behind_discord(bot: Kwikslag, match: Match[CardNight]) -> bool:
    """Return whether the lobby shows a later phase than the database, as after a restore."""
    channel, message = home_channel(match), room(match, HOME).board
    if not (channel and message):
        return False

    async def read() -> list[discord.Message]:
        place = bot.get_partial_messageable(channel)
        return [found async for found in place.history(limit=1, before=discord.Object(message + 1))]

    try:
        found = await bot.rest.call(read)
    except CALL_ERRORS as error:
        log.warning("Could not read the lobby of %s: %s", match, describe(error))
        return False
    if not found or found[0].id != message:
        return False
    shown = button_ids(found[0])
    fmt = shared_formatter(bot, match)
    if not match.state.in_lobby:
        return fmt.id("join") not in shown
    if fmt.id("begin") in shown:
        return False
    # With no buttons it ended unplayed, and a restore brings it back if its time is still to come.
    starts = match.state.options.starts
    return bool(shown) or (starts is not None and starts < bot.connection.time())
