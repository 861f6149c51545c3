"""This module makes and deletes the hall's private threads, and lets people in and out."""

import asyncio
import logging
from typing import NamedTuple

import discord

from bot.matches.records import Match, Room
from bot.matches.rooms import room
from bot.platform.client import Kwikslag
from bot.platform.errors import describe, is_refused
from bot.platform.sync.coordinator import Sync
from cogs.exercise.rooms import (
    HALL,
    PRACTICE,
    TRAINERS,
    members_wanted,
    obsolete_threads,
    table_number,
    threads_wanted,
)
from engine.exercise.state import Exercise, Phase

log = logging.getLogger(__name__)

# Few enough to leave room, within the global rate limit, for the hall's first messages.
DELETED_AT_ONCE = 10


class MemberChange(NamedTuple):
    thread: str
    user: int
    present: bool


def next_member_change(match: Match[Exercise]) -> MemberChange | None:
    """Remove people first. Add them only after the board, whose mention brings most of them in."""
    threads = [(name, room(match, name)) for name in threads_wanted(match)]
    wanted = [(name, here, members_wanted(match, name)) for name, here in threads if here.channel]
    leavers = (MemberChange(n, u, False) for n, here, users in wanted for u in here.guests - users)
    joiners = (
        MemberChange(name, user, True)
        for name, here, users in wanted
        if here.board or name == TRAINERS
        for user in users - here.members
    )
    return next(leavers, None) or next(joiners, None)


class Threads:
    def __init__(self, bot: Kwikslag, sync: Sync) -> None:
        self._bot = bot
        self._rest = bot.rest
        self._sync = sync

    async def make(self, match: Match[Exercise]) -> None:
        """Look for each thread by name first, in case an earlier try succeeded unrecorded."""
        parent = room(match, HALL).channel
        if parent is None or not missing_threads(match):
            return
        existing = await self._rest.threads(match.server, parent)
        while name := next(iter(missing_threads(match)), None):
            here, title = room(match, name), self._title(match, name)
            try:
                here.channel = existing.get(title) or await self._rest.create_thread(parent, title)
            except discord.HTTPException as error:
                if name != TRAINERS or not is_refused(error):
                    raise
                log.warning("The trainers of %s get no thread: %s", match, describe(error))
                here.cleared = True
            await self._sync.save_rooms(match, name)

    def note_created(self, match: Match[Exercise], thread: discord.Thread) -> None:
        """Record a thread from its event, as discord.py can delay the call's answer by minutes."""
        for name in missing_threads(match):
            if self._title(match, name) == thread.name:
                room(match, name).channel = thread.id
                self._sync.refresh(match)

    async def delete_obsolete(self, match: Match[Exercise]) -> None:
        async def delete(name: str) -> None:
            await self._rest.delete_thread(room(match, name).channel or 0)
            match.rooms[name] = Room()

        # At the close they go with the hall.
        while not match.state.over and (names := obsolete_threads(match)[:DELETED_AT_ONCE]):
            await asyncio.gather(*map(delete, names))
            await self._sync.save_rooms(match, *names)

    async def delete_unrecorded(self, match: Match[Exercise]) -> None:
        """Delete practice threads that were made just before a crash, and so never saved."""
        parent = room(match, HALL).channel
        if parent and match.state.phase is Phase.SILENCE:
            existing = await self._rest.threads(match.server, parent)
            for table in match.state.tables:
                if stray := existing.get(self._title(match, f"{PRACTICE} {table.number}")):
                    await self._rest.delete_thread(stray)

    async def change_member(self, match: Match[Exercise], change: MemberChange) -> None:
        """One person whom Discord refuses holds up nobody else. The trainer is told who."""
        here, user = room(match, change.thread), change.user
        here.guests.add(user)
        try:
            await self._rest.set_member(here.channel or 0, user, present=change.present)
            here.refused.discard(user)
        except discord.HTTPException as error:
            if not is_refused(error):
                raise
            log.warning("Discord refused %s of %s: %s", change, match, describe(error))
            here.refused.add(user)
        if change.present:
            here.members.add(user)
        else:
            here.members.discard(user)
            here.guests.discard(user)
        await self._sync.save_rooms(match, change.thread)

    def _title(self, match: Match[Exercise], name: str) -> str:
        _ = self._bot.language_of(match.server)
        if name == TRAINERS:
            return _("Trainers")
        return " · ".join((_("Table {number}", number=table_number(name)), _("Practice")))


def missing_threads(match: Match[Exercise]) -> list[str]:
    return [name for name in threads_wanted(match) if room(match, name).channel is None]
