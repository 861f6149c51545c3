"""A season closes once the next has begun, and all play that gives points in it has ended."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import discord

from bot.matches.policy import Appointment
from bot.matches.records import NO_CHANNEL, Match, Room, derived_id
from bot.matches.rooms import HOME, room
from bot.platform import permissions
from bot.platform.client import Kwikslag
from bot.platform.errors import is_retryable
from bot.platform.formatter import Formatter
from bot.platform.kind import Kind
from bot.platform.message import Screen
from bot.platform.sync.coordinator import Sync
from bot.platform.sync.reachability import cached_channel
from bot.platform.sync.wanted import NEWS, Wanted
from bot.storage import league, totals
from bot.storage.database import Write
from cogs.league import screens
from cogs.league.roles import ChampionRole, UnusableRole
from engine.events import News
from engine.season import state as seasons
from engine.season.state import ChampionChanged, RoleRefused, Season
from engine.step import Step

WAITING_SECONDS = 10
# A change of the time zone moves a season's end by less than a day, and is noticed within this.
CHECK_SECONDS = 60 * 60


class SeasonKind(Kind[Season]):
    state = Season
    live_panels = False

    def __init__(self, bot: Kwikslag, sync: Sync) -> None:
        super().__init__(bot, sync)
        self._database = bot.manager.store.database
        self._role = ChampionRole(bot)
        self._creating: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def match_of(self, server: int, number: int) -> Match[Season]:
        """A season gets its match only when something is to end it."""
        key = derived_id(f"season {number} of {server}")
        async with self._creating[server]:
            if await self.manager.store.has(key):
                return await self.manager.get_of(Season, server, key)
            return await self.manager.create(
                key, server, NO_CHANNEL, lambda _: Season(number=number)
            )

    def is_awaited(self, server: int, number: int) -> bool:
        """Return whether unfinished play may yet give points in this season."""
        others = self.manager.in_progress(server)
        return any(self.manager.policy(m).season_of_points(m) == number for m in others)

    def is_reachable(self, match: Match[Season]) -> bool:
        """A title does not wait for its announcement."""
        return True

    def appointment(self, match: Match[Season]) -> Appointment | None:
        if match.state.over:
            return None
        server, seconds = self.manager.servers[match.server], float(CHECK_SECONDS)
        if server.season > match.state.number:
            seconds = WAITING_SECONDS
        elif server.season_ends:
            seconds = max(0, min(server.season_ends - self.bot.connection.time(), seconds))
        return Appointment(
            seconds, None, partial(self._prepare, match), partial(self._close_if_due, match.server)
        )

    async def check_now(self, server: int) -> None:
        """Do now what the timers of a server's seasons would do, and set those timers afresh."""
        for match in self.manager.live_of(Season, server):
            if not match.state.over:
                await self._prepare(match)
                await self.manager.act(server, match.id, partial(self._close_if_due, server))
                self.manager.timers.note_saved(match, new=False)

    async def _prepare(self, match: Match[Season]) -> None:
        server, now = self.manager.servers[match.server], self.bot.connection.time()
        if server.at(now) != server:
            server = await self.manager.configure(server.id, lambda old: old.at(now))
        if server.season_ends:
            await self.match_of(server.id, server.season)
        if server.season > match.state.number:
            await self._choose_channel(match)

    async def _choose_channel(self, match: Match[Season]) -> None:
        channel = self.podium_channel(match.server)
        channel = channel or self.manager.servers[match.server].season_channel
        if room(match, HOME).channel != channel:
            match.rooms[HOME] = Room(channel=channel)
            await self.manager.store.save_rooms(match, HOME)

    def podium_channel(self, server: int) -> int | None:
        """Return the chosen channel or, if the bot cannot post there, the system channel."""
        guild, chosen = self.bot.get_guild(server), self.manager.servers[server].season_channel
        for channel in (cached_channel(self.bot, server, chosen), guild and guild.system_channel):
            if channel and not permissions.missing_in(channel).value:
                return channel.id
        return None

    def _close_if_due(self, server: int, season: Season, step: Step) -> Season:
        has_ended = self.manager.servers[server].season > season.number
        due = has_ended and not self.is_awaited(server, season.number)
        return seasons.close(season, step) if due else season

    async def end_by_hand(self, server: int, number: int) -> None:
        match = await self.match_of(server, number)
        await self.manager.act(server, match.id, lambda old, _: replace(old, by_hand=True))

    async def announce_new_champion(self, server: int, number: int) -> None:
        match = await self.match_of(server, number)
        await self._choose_channel(match)
        await self.manager.act(server, match.id, seasons.correct)

    async def writes(self, match: Match[Season], before: Season | None) -> list[Write]:
        closes = match.state.over and not (before and before.over)
        return [league.champion_write(match.server, match.state.number)] if closes else []

    def wanted(self, match: Match[Season]) -> Iterable[Wanted]:
        if match.state.over:
            yield Wanted(NEWS, HOME, news=True)
            moving = partial(self._move_role, match)
            yield Wanted("role", "server", match.state.corrections, task=moving)

    async def _move_role(self, match: Match[Season]) -> None:
        """The sync tries a refused call again, so the role moves once the cause is put right."""
        try:
            await self._role.move(match.server)
        except UnusableRole:
            await self._report(match, 0, "")
        except discord.HTTPException as error:
            if not is_retryable(error):
                await self._report(match, error.code, error.text)
            raise

    async def _report(self, match: Match[Season], code: int, text: str) -> None:
        report = partial(seasons.report_refusal, code=code, text=text)
        await self.manager.act(match.server, match.id, report)

    async def before_erasing(self, user: int) -> None:
        await self._role.take_from(user)

    async def draw_news(self, fmt: Formatter, match: Match[Season], news: News) -> list[Screen]:
        server, number = match.server, match.state.number
        if isinstance(news, RoleRefused):
            return [screens.role_refused(fmt, news)]
        top = (await league.ranking(self._database, server, number).page(0, 0)).lines
        champions = await league.champions(self._database, server, number)
        corrected = isinstance(news, ChampionChanged)
        if top or corrected:
            return [screens.podium(fmt, number, top, champions, corrected=corrected)]
        # A server that plays only casual games has the podium of its totals.
        last = (
            await totals.page_of(self._database, server, totals.season_scope(number), 0, 0)
        ).lines
        if last and not match.state.by_hand:
            return [screens.new_season(fmt, number + 1, last)]
        return []
