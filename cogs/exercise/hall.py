"""The hall is an exercise's own channel. It is read-only, and never more visible than the lobby.

An update compares what exists with what the state needs, so it can be run again at any point.
"""

import logging
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import discord

from bot.matches.records import Match, Room
from bot.matches.rooms import HOME, home_channel, room
from bot.platform import overwrites, permissions
from bot.platform.client import Kwikslag
from bot.platform.errors import describe
from bot.platform.fix_hints import NO_PERMISSION, advice, fix_hint
from bot.platform.markup import channel_link
from bot.platform.overwrites import Viewers
from bot.platform.sync.coordinator import Sync
from bot.wording.language import Language
from cogs.exercise.rooms import HALL, PRACTICE, obsolete_threads
from engine.exercise.state import Exercise

log = logging.getLogger(__name__)

# Discord's answer when, among other things, a category holds all the channels that it can.
INVALID_BODY = 50035

HALL_JOB = ("channel", HALL)


class _Access(NamedTuple):
    """This says where the hall belongs and who may see it. `guests` are let in by name."""

    viewers: Viewers
    guests: frozenset[int] = frozenset()
    category: discord.CategoryChannel | None = None
    age_restricted: bool = False


def bot_permissions(bot: Kwikslag, server: int) -> discord.Permissions:
    """Return the bot's server-wide permissions, which it also has in a channel that it makes."""
    guild = bot.get_guild(server)
    return guild.me.guild_permissions if guild and guild.me else discord.Permissions.none()


class Hall:
    def __init__(self, bot: Kwikslag, sync: Sync) -> None:
        self._bot = bot
        self._rest = bot.rest
        self._store = bot.manager.store
        self._sync = sync

    async def update(self, match: Match[Exercise]) -> None:
        hall = room(match, HALL)
        # A lobby from a backup may have had its hall since.
        if hall.cleared or not (match.state.tables or (match.recovered and match.state.over)):
            return
        if match.state.over:
            await self._clear(match, hall)
            return
        was = hall.channel, hall.read_only, hall.writable, hall.members, hall.guests
        access = await self._access(match, hall)
        # An earlier try may have got through unrecorded.
        channel = hall.channel or await self._find(match) or await self._create(match, access)
        await self._update_overwrites(match, hall, channel, access.viewers)
        # Nothing is put in it until everyone who should see it does.
        hall.channel, hall.guests = channel, set(access.guests)
        if was != (hall.channel, hall.read_only, hall.writable, hall.members, hall.guests):
            await self._sync.save_rooms(match, HALL)

    async def _access(self, match: Match[Exercise], hall: Room) -> _Access:
        """Admit whoever sees the lobby's channel or, if overwrites cannot say, the entrants."""
        entrants = frozenset(player.user for player in match.state.players if player.user)
        by_name = _Access(overwrites.only_these(match.server, entrants), entrants)
        lobby = None
        if home_channel(match) == match.channel:
            lobby = await self._rest.channel_if_reachable(match.channel)
        channel = lobby.parent if isinstance(lobby, discord.Thread) else lobby
        if channel is None:
            if hall.channel and not hall.guests:
                return _Access(overwrites.viewers_in(await self._rest.overwrites(hall.channel)))
            return by_name
        private_thread = isinstance(lobby, discord.Thread) and lobby.is_private()
        # The chat of a voice channel takes more than View Channel to read.
        if private_thread or not isinstance(channel, discord.TextChannel | discord.ForumChannel):
            access = by_name
        else:
            access = _Access(overwrites.viewers_in(overwrites.overwrites_of(channel)))
        return access._replace(
            category=channel.category, age_restricted=getattr(channel, "nsfw", False)
        )

    async def _create(self, match: Match[Exercise], access: _Access) -> int:
        """If Discord refuses, drop the category or the read-only rule, but never the privacy."""
        _ = self._bot.language_of(match.server)
        name = _("Kwikslag tournament").lower().replace(" ", "-")
        server, staff = match.server, await self._staff(match)
        private = overwrites.with_viewers({}, server, access.viewers, staff)
        silent = (
            [overwrites.as_read_only(private, server, staff)]
            if self._can_make_read_only(match)
            else []
        )
        *preferred, last = (
            partial(
                self._rest.create_channel,
                server,
                name,
                _topic(match),
                overwrites.for_first_request(rules, server, staff),
                category=category,
                age_restricted=access.age_restricted,
            )
            for rules in (*silent, private)
            # A channel without overwrites would be given its category's.
            for category in ((access.category, None) if rules and access.category else (None,))
        )
        for create in preferred:
            try:
                return await create()
            except discord.HTTPException as error:
                if error.code not in (*NO_PERMISSION, INVALID_BODY):
                    raise
                log.warning("Trying a plainer hall for %s: %s", match, describe(error))
        return await last()

    async def _update_overwrites(
        self, match: Match[Exercise], hall: Room, channel: int, viewers: Viewers
    ) -> None:
        """Change overwrites one by one. A moderator's changes stay, except to who may see it."""
        server, staff = match.server, await self._staff(match)
        trainers = {trainer.user for trainer in match.state.trainers}
        present = await self._rest.overwrites(channel)
        kept = {who: rule for who, rule in present.items() if who not in hall.members - trainers}
        private = overwrites.with_viewers(kept, server, viewers, staff)

        async def change_to(wanted: overwrites.Overwrites) -> None:
            changes = overwrites.changes(present, wanted, staff)
            await self._rest.change_overwrites(server, channel, changes)

        if hall.read_only:
            await change_to(overwrites.with_staff(private, trainers - hall.members))
        else:
            if self._can_make_read_only(match):
                try:
                    await change_to(overwrites.as_read_only(private, server, staff))
                    hall.read_only = True
                except discord.Forbidden as error:
                    log.warning("The hall of %s is not read-only: %s", match, describe(error))
            if not hall.read_only:
                await change_to(private)
        hall.writable, hall.members = not hall.read_only, trainers

    async def _staff(self, match: Match[Exercise]) -> set[int]:
        bot = (await self._rest.guild(match.server)).me
        return {bot.id, *(trainer.user for trainer in match.state.trainers)}

    def _can_make_read_only(self, match: Match[Exercise]) -> bool:
        held = bot_permissions(self._bot, match.server)
        return not permissions.missing(permissions.TO_SILENCE, held).value

    async def _clear(self, match: Match[Exercise], hall: Room) -> None:
        """Threads go first, so that they are gone even if the channel may not be deleted."""
        for name in obsolete_threads(match):
            with suppress(discord.Forbidden):
                await self._rest.delete_thread(room(match, name).channel or 0)
        if channel := hall.channel or await self._find(match):
            await self._rest.delete_channel(channel)
        # The rooms list their members, whom a finished match has no need to remember.
        gone = [name for name in match.rooms if name != HOME]
        match.rooms.update({name: Room(cleared=True) for name in gone})
        await self._store.save_rooms(match, *gone)

    async def _find(self, match: Match[Exercise]) -> int | None:
        return await self._rest.find_channel(match.server, _topic(match))


def _topic(match: Match[Exercise]) -> str:
    return f"Kwikslag {match.id}"


def advice_for_trainers(_: Language, match: Match[Exercise]) -> list[str]:
    """Say what Discord is refusing, and what a trainer can do about it."""
    hall, refused = room(match, HALL).channel, match.discord_errors.get(HALL_JOB)
    if hall and refused and match.state.over:
        left = _(
            "{channel} is still there. The bot removes it once it may.", channel=channel_link(hall)
        )
        needed = discord.Permissions(view_channel=True, manage_channels=True)
        return [f"{left} {fix_hint(_, refused, needed)}"]
    if refused and refused.code in NO_PERMISSION:
        problem = _("Discord will not let the bot keep the hall as private as the lobby.")
        needed = permissions.TO_CHANGE_ACCESS | discord.Permissions(manage_channels=True)
        return [f"{problem} {fix_hint(_, refused, needed)}"]
    found = advice(_, match)
    if found and hall and any(name.startswith(PRACTICE) for name in obsolete_threads(match)):
        found.append(_("The practice threads are still there, so players can talk in them."))
    return found
