"""A day begins when someone first asks for it, keeps one public message, and ends at midnight."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable

from bot.matches.policy import Appointment
from bot.matches.records import Match, Room
from bot.matches.rooms import HOME, room
from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter
from bot.platform.message import Screen
from bot.platform.requests.request import Request
from bot.platform.sync.coordinator import Sync
from bot.platform.sync.reachability import cached_channel
from bot.platform.sync.wanted import BOARD, Board, Wanted
from bot.storage import daily, league, results
from bot.storage.database import Write
from bot.storage.pages import PageQuery
from bot.storage.rankings import Place
from bot.wording.language import Language
from cogs.daily import calendar
from cogs.daily.screens import standings
from cogs.daily.solving import Solving
from cogs.standings.kind import StandingsKind
from cogs.standings.screens import with_voids
from engine.daily import playing
from engine.daily.deals import choose_deals
from engine.daily.state import Day
from engine.errors import Reason, require
from engine.league import DAY_WORTH, Prize
from engine.phrases import N_
from engine.step import Step

# The message is over an hour old for most of its day, and Discord allows few edits of those.
MESSAGE_PACES = 5
PRIZE = Prize(DAY_WORTH)


class DayKind(StandingsKind[Day]):
    state = Day
    scope = "daily"
    scope_label = N_("Daily deal")
    live_panels = False

    def __init__(self, bot: Kwikslag, sync: Sync) -> None:
        super().__init__(bot, sync)
        self.solving = Solving()
        self._database = bot.manager.store.database
        self._opening: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    def open_day(self, server: int) -> Match[Day] | None:
        now = self.bot.connection.time()
        days = self.manager.live_of(Day, server)
        return next((day for day in days if not day.state.over and now < day.state.ends), None)

    def date_now(self, server: int) -> str:
        """A day that has begun keeps its date, even if the server has changed its zone."""
        day, zone = self.open_day(server), self.manager.servers[server].zone_or_utc
        return day.state.date if day else calendar.date_at(self.bot.connection.time(), zone)

    async def today(self, request: Request) -> Match[Day] | None:
        """Return None if a move to another zone has brought back a date that had its deal."""
        server = request.server
        async with self._opening[server]:
            if day := self.open_day(server):
                if self.lacks_message(day):
                    await self.move_message(day, await self._channel_for(request))
                return day
            for old in self.manager.live_of(Day, server):
                await request.act(old, self._end_if_due)
            date = self.date_now(server)
            if date <= (await daily.last_date(self._database, server) or ""):
                return None
            return await self._begin(request, date)

    async def next_begins(self, server: int) -> float:
        last = await daily.last_date(self._database, server) or self.date_now(server)
        return calendar.end_of(last, self.manager.servers[server].zone_or_utc)

    async def _begin(self, request: Request, date: str) -> Match[Day]:
        manager, server = self.manager, request.server_settings
        sheet = manager.servers.sheet(server.id)
        day = Day(
            date=date,
            ends=calendar.end_of(date, server.zone_or_utc),
            sheet=sheet,
            deals=await self.solving.run(choose_deals(manager.new_seed(), sheet.rules)),
            season=manager.season(server.id),
            # With a fixed seed, the same numbers come again after every restart.
            key=manager.new_seed() ^ request.interaction.id,
        )
        channel = await self._channel_for(request)
        return await manager.create(request.interaction.id, server.id, channel, lambda step: day)

    async def _channel_for(self, request: Request) -> int:
        """Return the chosen channel, unless it is gone or a tournament has it to itself."""
        chosen = await daily.channel_of(self._database, request.server)
        exists = cached_channel(self.bot, request.server, chosen)
        if chosen and exists and not self.manager.is_reserved(request.server, chosen):
            return chosen
        return request.channel

    def lacks_message(self, day: Match[Day]) -> bool:
        """Return whether its channel is gone, or Discord refuses to post there."""
        home = room(day, HOME)
        return home.cleared or (home.board is None and bool(day.discord_errors))

    async def move_message(self, day: Match[Day], channel: int) -> None:
        if room(day, HOME).channel != channel:
            day.rooms[HOME] = Room(channel=channel)
            await self.manager.store.save_rooms(day, HOME)
            self.sync.redraw(day)

    def is_reachable(self, match: Match[Day]) -> bool:
        """It is played in private, so it goes on without its message."""
        return True

    def appointment(self, match: Match[Day]) -> Appointment | None:
        if match.state.over:
            return None
        seconds = max(0, match.state.ends - self.bot.connection.time())
        return Appointment(seconds, None, None, self._end_if_due)

    def _end_if_due(self, day: Day, step: Step) -> Day:
        return playing.end_day(day, step) if self.bot.connection.time() >= day.ends else day

    async def writes(self, match: Match[Day], before: Day | None) -> list[Write]:
        day = match.state
        if before is None:
            return [
                daily.day_write(match, day.date),
                results.event_write(match, day.season, day.date),
            ]
        if before.over or not day.over:
            return []
        scores = await daily.scores(self._database, match.server, day.date)
        awards = league.award_writes(match, day.season, PRIZE, PRIZE.awards(scores), scores)
        return [daily.day_end_write(match.server, day.date), *awards]

    def season_of_points(self, match: Match[Day]) -> int:
        return match.state.season

    def event_name(self, _: Language, name: str) -> str:
        return _("Daily deal")

    def wanted(self, match: Match[Day]) -> Iterable[Wanted]:
        day, top, size, points = match.state, list[Place](), 0, dict[int, int]()

        async def read_results() -> None:
            nonlocal size
            ranking = daily.ranking(self._database, match.server, day.date)
            top[:], size = (await ranking.page(0, 0)).lines, await ranking.size()
            for place in top if day.over else ():
                if own := await results.of_person(self._database, match.id, place.user):
                    points[place.user] = own.points
            if day.over and not size:
                await self._delete_message(match)

        yield Wanted(
            BOARD,
            HOME,
            version=day.over,
            cooldown=MESSAGE_PACES,
            batched=True,
            task=read_results,
            board=Board(
                lambda fmt: standings.message(fmt, day, top, size, points),
                unique_buttons=(("scores",),),
            ),
        )

    async def _delete_message(self, match: Match[Day]) -> None:
        home = room(match, HOME)
        if home.channel and home.board and not home.cleared:
            await self.bot.rest.delete(home.channel, home.board)
            home.board = None
            await self.manager.store.save_rooms(match, HOME)

    def note_result(self, server: int, day_id: int) -> None:
        for day in self.manager.live_of(Day, server):
            if day.id == day_id and not day.state.over:
                self.sync.rerun(day, (BOARD, HOME))

    async def standings(self, fmt: Formatter, server: int, query: PageQuery) -> Screen:
        today = self.date_now(server)
        date = query.scope.partition(" ")[2] or today
        day_id = await daily.day_of(self._database, server, date)
        require(calendar.is_date(date), Reason.UNKNOWN_BUTTON)
        day = (await self.manager.get_of(Day, server, day_id)).state if day_id else None
        page = await daily.ranking(self._database, server, date).page(query.number, query.asker)
        earlier, later = await daily.neighbours(self._database, server, date)
        later = later or (today if date < today else None)
        screen = standings.page(fmt, date, day, page, query, earlier=earlier, later=later)
        voids = await results.void_ones(self._database, server, day_id or 0)
        return with_voids(fmt, screen, voids, any_left=bool(page.lines))
