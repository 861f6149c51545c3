"""A scheduled card night is listed among its server's own events, where the bot may do that."""

import logging
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

import discord
from discord import EventStatus

from bot.matches.records import DiscordError, Match
from bot.matches.rooms import room
from bot.platform import permissions
from bot.platform.client import Kwikslag
from bot.platform.errors import describe, is_retryable
from bot.platform.fix_hints import fix_hint
from bot.platform.markup import channel_url
from bot.wording.language import Language
from engine.card_night.state import CardNight

log = logging.getLogger(__name__)

# The `board` of the room with this name is the ID of the listed event.
LISTING = "listing"
# Discord asks for an end, and ends the event by itself then. A game seldom takes half of this.
GAME_MINUTES = 10


class Listing:
    """A refusal is shown to the host and not tried again, since the night must not wait for it."""

    def __init__(self, bot: Kwikslag) -> None:
        self._bot = bot
        self._refusals: dict[int, DiscordError] = {}

    def _guild_if_allowed(self, match: Match) -> discord.Guild | None:
        guild = self._bot.get_guild(match.server)
        return guild if guild and guild.me.guild_permissions.create_events else None

    def is_wanted(self, match: Match[CardNight]) -> bool:
        """Between its first deal and its end, nothing about it changes."""
        night = match.state
        listed = night.options.starts or LISTING in match.rooms
        return bool(listed) and (night.over or not night.game)

    def warnings(self, _: Language, match: Match) -> list[str]:
        if (refusal := self._refusals.get(match.id)) is None:
            return []
        how = fix_hint(_, refusal, permissions.TO_LIST_EVENTS)
        return [_("Discord refused to list this card night among the server's events.") + " " + how]

    def tip(self, _: Language, match: Match[CardNight]) -> str:
        night = match.state
        if self._guild_if_allowed(match) or not (night.in_lobby and night.options.starts):
            return ""
        return _("With Create Events, the bot would also list it among the server's events.")

    async def update(self, match: Match[CardNight]) -> None:
        self._refusals.pop(match.id, None)
        if (guild := self._guild_if_allowed(match)) is None:
            return
        try:
            await self._update(guild, match)
        except discord.HTTPException as error:
            if is_retryable(error):
                raise
            log.warning("Discord refused to list %s: %s", match, describe(error))
            if not match.state.over:
                self._refusals[match.id] = DiscordError(error.code, error.text)

    async def _update(self, guild: discord.Guild, match: Match[CardNight]) -> None:
        call, night, record = self._bot.rest.call, match.state, room(match, LISTING)
        details = self._details(match)
        if not (details or record.board):
            return
        listed = await call(partial(guild.fetch_scheduled_events, with_counts=False))
        event = next((each for each in listed if self._is_own(match, each, details)), None)
        if details and event and event.status is not EventStatus.scheduled:
            # Discord starts an event by itself at its time, and never takes that back.
            await call(event.delete)
            event = record.board = None
        if event:
            await self._follow(night, event, details)
        elif details and not record.board:
            kind, privacy = discord.EntityType.external, discord.PrivacyLevel.guild_only
            create = partial(guild.create_scheduled_event, entity_type=kind, privacy_level=privacy)
            event = await call(partial(create, **details))
        # An event that a moderator deleted stays on record, so that it is not made again.
        kept = (event.id if event else record.board) if night.options.starts else None
        if kept != record.board:
            record.board = kept
            await self._bot.manager.store.save_rooms(match, LISTING)

    async def _follow(
        self, night: CardNight, event: discord.ScheduledEvent, details: dict[str, Any] | None
    ) -> None:
        call, waiting = self._bot.rest.call, event.status is EventStatus.scheduled
        if details:
            if not _has(event, details):
                await call(partial(event.edit, entity_type=event.entity_type, **details))
        elif night.under_way:
            if waiting:
                await call(event.start)
        elif (night.over or not night.options.starts) and (
            waiting or event.status is EventStatus.active
        ):
            await call(event.cancel if waiting else event.end)

    def _details(self, match: Match[CardNight]) -> dict[str, Any] | None:
        """Return None unless it waits for a time to come, as Discord takes no start in the past."""
        _, night = self._bot.language_of(match.server), match.state
        if not night.in_lobby or (night.options.starts or 0) <= self._bot.connection.time():
            return None
        starts = datetime.fromtimestamp(night.options.starts or 0, UTC)
        return {
            "name": night.name or _("Card night"),
            "description": _("A Kwikslag card night. To play, sign up in its channel."),
            "location": channel_url(match.server, match.channel),
            "start_time": starts,
            "end_time": starts + timedelta(minutes=GAME_MINUTES * (night.options.games + 1)),
        }

    def _is_own(
        self, match: Match, event: discord.ScheduledEvent, details: dict[str, Any] | None
    ) -> bool:
        """Without a record, it may be one whose creation was cut off before its answer came."""
        if recorded := room(match, LISTING).board:
            return event.id == recorded
        others = (each.rooms.get(LISTING) for each in self._bot.manager.live(match.server))
        unclaimed = all(other.board != event.id for other in others if other)
        return unclaimed and event.status is EventStatus.scheduled and _has(event, details or {})


def _has(event: discord.ScheduledEvent, details: dict[str, Any]) -> bool:
    return all(getattr(event, name) == value for name, value in details.items())
