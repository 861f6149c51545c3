"""A tournament's own channel: read-only from the start, and seen by those who see its lobby.

A job compares what there is with what the state calls for, so it can be run again at any point.
"""

import logging
from collections.abc import Callable
from contextlib import suppress

import discord
from discord import PermissionOverwrite

from bot.matches.records import Match, Room
from bot.matches.rooms import HALL, HOME, old_threads_in_use, room, threads_past
from bot.platform import permissions
from bot.platform.client import Kwikslag
from bot.platform.errors import describe
from bot.platform.overwrites import hall_overwrites
from bot.platform.rest import Overwrites

log = logging.getLogger(__name__)


def held_in(bot: Kwikslag, server: int) -> discord.Permissions:
    """The bot's permissions in a server at large, which are those of a channel that it makes."""
    guild = bot.get_guild(server)
    return guild.me.guild_permissions if guild and guild.me else discord.Permissions.none()


class HallSync:
    def __init__(self, bot: Kwikslag, changed: Callable[[Match, str], None]) -> None:
        self._bot = bot
        self._rest = bot.rest
        self._store = bot.manager.store
        self._changed = changed

    async def update(self, match: Match) -> None:
        hall = room(match, HALL)
        # A lobby from a backup may have had its hall since.
        if hall.cleared or not (match.state.tables or (match.recovered and match.state.over)):
            return
        if match.state.over:
            await self._clear(match, hall)
            return
        was = hall.channel, hall.read_only, hall.on_trust, hall.members
        # An earlier try may have got through unrecorded.
        hall.channel = hall.channel or await self._find(match)
        trainers = {trainer.user for trainer in match.tournament.trainers}
        if not (hall.read_only and hall.members == trainers) and not old_threads_in_use(match):
            await self._restrict(match, hall, trainers)
        if hall.channel is None:
            hall.channel = await self._create(match, {})
        if was != (hall.channel, hall.read_only, hall.on_trust, hall.members):
            self._changed(match, HALL)
            await self._store.save_rooms(match, HALL)

    async def _restrict(self, match: Match, hall: Room, trainers: set[int]) -> None:
        """Make the hall read-only. Once it is, only a trainer's own overwrite is ever changed."""
        if permissions.missing(permissions.TO_SILENCE, held_in(self._bot, match.server)).value:
            hall.on_trust = not hall.read_only
            return
        viewers = self._viewers(match)
        rules = hall_overwrites(await self._rest.guild(match.server), viewers, trainers)
        if hall.read_only:
            plain = {
                discord.Object(user): PermissionOverwrite() for user in hall.members - trainers
            }
            concerned = hall.members ^ trainers
            rules = plain | {who: rule for who, rule in rules.items() if who.id in concerned}
        try:
            if hall.channel is None:
                hall.channel = await self._create(match, rules)
            else:
                await self._rest.change_overwrites(hall.channel, rules)
        except discord.Forbidden as error:
            if hall.read_only:
                raise
            log.warning("The hall of %s is not read-only: %s", match, describe(error))
            hall.on_trust = True
        else:
            hall.read_only, hall.on_trust, hall.members = True, False, trainers

    def _viewers(self, match: Match) -> Overwrites:
        """Only View Channel is copied from the lobby's channel: a role's allow beats our deny."""
        lobby = self._bot.get_channel(room(match, HOME).channel or 0)
        channel = lobby.parent if isinstance(lobby, discord.Thread) else lobby
        if not isinstance(channel, discord.abc.GuildChannel):
            return {}
        return {
            target: PermissionOverwrite(view_channel=rule.view_channel)
            for target, rule in channel.overwrites.items()
            if rule.view_channel is not None
        }

    async def _create(self, match: Match, rules: Overwrites) -> int:
        _ = self._bot.language_of(match.server)
        name = _("Kwikslag tournament").lower().replace(" ", "-")
        return await self._rest.create_channel(match.server, name, _topic(match), rules)

    async def _clear(self, match: Match, hall: Room) -> None:
        """Threads go first, so that they are gone even if the channel may not be deleted."""
        for name in threads_past(match):
            with suppress(discord.Forbidden):
                await self._rest.delete_thread(room(match, name).channel or 0)
        if channel := hall.channel or await self._find(match):
            await self._rest.delete_channel(channel)
        # The rooms list their members, whom a finished match has no need to remember.
        gone = [name for name in match.rooms if name != HOME]
        match.rooms.update({name: Room(cleared=True) for name in gone})
        await self._store.save_rooms(match, *gone)

    async def _find(self, match: Match) -> int | None:
        return await self._rest.find_channel(match.server, _topic(match))


def _topic(match: Match) -> str:
    return f"Kwikslag {match.id}"
