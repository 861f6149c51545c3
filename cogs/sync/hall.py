"""A tournament's own channel and threads, and the silence in them.

Each job compares what there is with what the state calls for, so it can be run again at any point.
Before making anything it looks for it by name, in case an earlier try got through unrecorded.
"""

from collections.abc import Callable
from dataclasses import replace

import discord
from discord import PermissionOverwrite

from bot.matches.records import Match, Room
from bot.matches.rooms import HALL, HOME, PRACTICE, number_in, room, threads_wanted
from bot.platform import permissions
from bot.platform.client import Kwikslag
from bot.platform.rest import Overwrites
from cogs.sync.formatters import shared_formatter
from engine.tournament.state import Phase, Tournament


def held_in(bot: Kwikslag, server: int) -> discord.Permissions:
    """The bot's permissions in a server at large, which are those of a channel that it makes."""
    guild = bot.get_guild(server)
    return guild.me.guild_permissions if guild and guild.me else discord.Permissions.none()


def silence_due(tournament: Tournament) -> bool:
    return tournament.phase in (Phase.SILENCE, Phase.SURVEY)


def in_order(match: Match, tournament: Tournament) -> bool:
    """Whether the hall exists and is as quiet as it should be, or as it can be made."""
    hall = room(match, HALL)
    return hall.channel is not None and (hall.on_trust or hall.silenced == silence_due(tournament))


class HallSync:
    def __init__(self, bot: Kwikslag, changed: Callable[[Match, str], None]) -> None:
        self._bot = bot
        self._rest = bot.rest
        self._changed = changed

    async def update(self, match: Match, tournament: Tournament) -> None:
        """Make the channel, set who may speak, and take away what has had its day."""
        if not tournament.tables:
            return
        hall = room(match, HALL)
        if tournament.closed:
            if not hall.cleared:
                await self._clear(match, hall)
            return
        held = held_in(self._bot, match.server)
        wanted = replace(
            hall,
            silenced=silence_due(tournament),
            members={trainer.user for trainer in tournament.trainers},
            on_trust=bool(permissions.missing(permissions.TO_SILENCE, held).value),
        )
        if hall.channel is None or hall != wanted:
            await self._arrange(match, wanted)
            if hall != wanted:
                match.rooms[HALL] = wanted
                await self._save(match, HALL)
        if tournament.phase is not Phase.LEARNING:
            for name, thread in list(match.rooms.items()):
                if name.startswith(PRACTICE) and thread.channel:
                    await self._rest.delete_thread(thread.channel)
                    match.rooms[name] = Room()
                    await self._save(match, name)

    async def make_threads(self, match: Match) -> None:
        parent = room(match, HALL).channel
        if parent is None or not _threads_missing(match):
            return
        existing = await self._rest.threads(match.server, parent)
        while missing := _threads_missing(match):
            title = self._title(match, missing[0])
            made = existing.pop(title, None) or await self._rest.create_thread(parent, title)
            room(match, missing[0]).channel = made
            await self._save(match, missing[0])

    async def sweep(self, match: Match, tournament: Tournament) -> None:
        """Delete practice threads that were made just as the bot died, and so never recorded."""
        parent = room(match, HALL).channel
        if parent and tournament.phase is Phase.SILENCE:
            existing = await self._rest.threads(match.server, parent)
            for table in tournament.tables:
                if stray := existing.get(self._title(match, f"{PRACTICE} {table.number}")):
                    await self._rest.delete_thread(stray)

    async def _arrange(self, match: Match, hall: Room) -> None:
        """Make Discord match `hall`, noting in it what turns out otherwise."""
        guild = await self._rest.guild(match.server)
        rules = {} if hall.on_trust else self._overwrites(guild, hall.members, silent=hall.silenced)
        hall.channel = hall.channel or await self._find(match)
        if hall.channel is None:
            _ = shared_formatter(self._bot, match)._
            name = _("Kwikslag tournament").lower().replace(" ", "-")
            hall.channel = await self._rest.create_channel(match.server, name, _topic(match), rules)
        elif rules:
            try:
                await self._rest.set_overwrites(hall.channel, rules)
            except discord.Forbidden:
                hall.on_trust = True

    async def _clear(self, match: Match, hall: Room) -> None:
        """Threads go first, so that they are gone even if the channel may not be deleted."""
        for name, thread in list(match.rooms.items()):
            if number_in(name) and thread.channel:
                await self._rest.delete_thread(thread.channel)
                thread.channel = None
        if channel := hall.channel or await self._find(match):
            await self._rest.delete_channel(channel)
        # The rooms list their members, whom a finished match has no need to remember.
        gone = [name for name in match.rooms if name != HOME]
        match.rooms.update({name: Room(cleared=True) for name in gone})
        await self._bot.manager.store.save_rooms(match, *gone)

    async def _find(self, match: Match) -> int | None:
        return await self._rest.find_channel(match.server, _topic(match))

    async def _save(self, match: Match, name: str) -> None:
        self._changed(match, name)
        await self._bot.manager.store.save_rooms(match, name)

    def _title(self, match: Match, name: str) -> str:
        _ = shared_formatter(self._bot, match)._
        title = _("Table {number}", number=number_in(name))
        return f"{title} · {_('Practice')}" if name.startswith(PRACTICE) else title

    def _overwrites(self, guild: discord.Guild, trainers: set[int], *, silent: bool) -> Overwrites:
        """Threads have no overwrites of their own, so these hold at every table."""
        everyone = PermissionOverwrite(
            view_channel=True,
            read_message_history=True,
            send_messages=False,
            create_public_threads=False,
            create_private_threads=False,
            send_messages_in_threads=not silent,
            add_reactions=not silent,
        )
        # Manage Threads lets a trainer look in on every private thread.
        staff = PermissionOverwrite(
            view_channel=True,
            send_messages=True,
            send_messages_in_threads=True,
            add_reactions=True,
            manage_threads=True,
            create_public_threads=True,
            create_private_threads=True,
        )
        users = (self._bot.user.id if self._bot.user else 0, *trainers)
        return {
            guild.default_role: everyone,
            **{discord.Object(user, type=discord.Member): staff for user in users},
        }


def _topic(match: Match) -> str:
    return f"Kwikslag {match.id}"


def _threads_missing(match: Match) -> list[str]:
    return [name for name in threads_wanted(match.tournament) if room(match, name).channel is None]
