"""The shared code reaches a card night through this class."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import partial

from bot.matches.policy import Appointment, NextMatch
from bot.matches.records import Asker, Match
from bot.matches.rooms import HOME
from bot.platform.client import Kwikslag
from bot.platform.fix_hints import with_advice
from bot.platform.formatter import Formatter
from bot.platform.markup import timestamp
from bot.platform.message import Screen
from bot.platform.sync.coordinator import Sync
from bot.platform.sync.open_panels import Panel, PanelKey
from bot.platform.sync.wanted import Wanted
from bot.storage import history, league, results
from bot.storage.database import Write
from bot.storage.history import PlayedMatch
from bot.storage.pages import PageQuery
from bot.wording.language import Language
from cogs.card_night import lobby_checks, messages, schedule
from cogs.card_night.listing import Listing
from cogs.card_night.lobby_checks import LobbyChecks
from cogs.card_night.panel import draw
from cogs.card_night.screens import text
from cogs.card_night.standings import standings_page
from cogs.table.results import place_among
from cogs.tournaments.kind import Candidate, Likelihood, TournamentKind
from engine.card_night import games, scores
from engine.card_night.state import CardNight
from engine.card_night.views import night_view
from engine.errors import Reason, require
from engine.events import Ending, News
from engine.table.state import Table

MAX_WAITING = 10


class CardNightKind(TournamentKind[CardNight]):
    state = CardNight
    not_owner = Reason.NOT_TOURNAMENT_HOST

    def __init__(self, bot: Kwikslag, sync: Sync) -> None:
        super().__init__(bot, sync)
        self.lobby_checks = LobbyChecks(bot, sync)
        self.listing = Listing(bot)

    def is_reachable(self, match: Match[CardNight]) -> bool:
        if match.state.in_lobby:
            return self.lobby_checks.can_call_players(match)
        return super().is_reachable(match)

    def require_capacity(self, match: Match[CardNight]) -> None:
        # A weekly one that is being played keeps its place for next week.
        others = (night.state for night in schedule.in_progress(self.manager, match.server))
        waiting = [night for night in others if night.in_lobby or night.options.weekly]
        require(len(waiting) < MAX_WAITING, Reason.TOO_MANY_WAITING)

    def appointment(self, match: Match[CardNight]) -> Appointment | None:
        if not match.state.in_lobby:
            return None
        return Appointment(
            schedule.seconds_to_wait(match.state, self.bot.connection.time()),
            schedule.latest_start(match.state),
            partial(self.lobby_checks.check_unless_postponed, match),
            schedule.start_if_due(self.bot, match),
        )

    async def check_loaded(self, match: Match[CardNight]) -> None:
        """A card night from a backup may have been played since."""
        if await lobby_checks.is_behind_discord(self.bot, match):
            close = partial(games.interrupt, ending=Ending.NOT_RECORDED)
            await self.manager.act(match.server, match.id, close, apply_break_first=False)

    async def writes(self, match: Match[CardNight], before: CardNight | None) -> list[Write]:
        night = match.state
        if not (before and match.season) or (before.game, before.over) == (night.game, night.over):
            return []
        zone = self.manager.servers[match.server].zone_or_utc
        date = datetime.fromtimestamp(self.bot.connection.time(), zone).date().isoformat()
        writes = [results.event_write(match, match.season, date)]
        if prize := scores.prize(night):
            scored = {
                place.player.user or 0: scores.as_number(place.score, night.options.scoring)
                for place in scores.standings(night)
            }
            writes += league.award_writes(match, match.season, prize, scores.awards(night), scored)
        return writes

    def season_of_points(self, match: Match[CardNight]) -> int | None:
        return match.season

    def event_name(self, _: Language, name: str) -> str:
        return name or _("Card night")

    def match_to_remove_from(self, asker: Asker, user: int) -> Match | None:
        """Prefer one in this channel, then the asker's own, then the one that is played first."""

        def nearness(match: Match[CardNight]) -> tuple[bool, bool, bool, float]:
            night, here = match.state, match.channel == asker.channel
            return here, asker.user in night.owners, night.under_way, -(night.options.starts or 0)

        nights = schedule.in_progress(self.manager, asker.server)
        near = [m for m in nights if m.channel == asker.channel or asker.user in m.state.owners]
        entered = (m for m in near if m.state.find(user) or m.state.has_removed(user))
        return max(entered, key=nearness, default=None)

    def next_match(self, match: Match[CardNight]) -> NextMatch | None:
        return schedule.next_week(self.bot, match)

    def wanted(self, match: Match[CardNight]) -> Iterable[Wanted]:
        return messages.wanted(self.bot, match, self.listing)

    def note_resumed(self, match: Match[CardNight]) -> None:
        if match.state.in_lobby:
            self.sync.run_once(match, ("check", HOME), partial(self.lobby_checks.inspect, match))

    def progress(self, state: CardNight) -> object:
        waiting = state.postponed, state.name, state.options
        return state.phase, state.game, state.warned, state.hurried, waiting

    def note_change(self, match: Match[CardNight], before: CardNight | None) -> None:
        if before and (was := before.entrants) != match.state.entrants:
            changed = (each.player.user for each in set(was) ^ set(match.state.entrants))
            self.sync.panels.refresh_users(match, filter(None, changed))

    async def draw_news(self, fmt: Formatter, match: Match[CardNight], news: News) -> list[Screen]:
        return messages.draw_news(fmt, self.manager, match, news)

    def tables_to_mention(self, match: Match[CardNight]) -> Sequence[Table]:
        return match.state.tables_in_game

    async def lose_room(self, match: Match[CardNight], name: str) -> None:
        if not match.state.over:
            close = partial(games.close, ending=Ending.NO_CHANNEL)
            await self.manager.act(match.server, match.id, close)

    def draw_panel(
        self, fmt: Formatter, match: Match[CardNight], key: PanelKey, panel: Panel
    ) -> Screen:
        return with_advice(fmt._, match, draw(fmt, match.state, key.user, panel.focus.rules))

    def deal_number(self, match: Match[CardNight]) -> int:
        return match.state.game

    async def candidates(self, fmt: Formatter, asker: Asker) -> list[Candidate]:
        return [
            _candidate(fmt, night, asker)
            for night in schedule.in_progress(self.manager, asker.server)
        ]

    def in_play(self, server: int) -> list[Match[CardNight]]:
        return [night for night in schedule.in_progress(self.manager, server) if night.state.game]

    async def played(self, server: int, limit: int) -> list[PlayedMatch]:
        return await history.dealt(self.manager.store.database, server, "card_night", limit)

    async def standings(
        self, fmt: Formatter, match: Match[CardNight], title: str, query: PageQuery
    ) -> Screen:
        return await standings_page(fmt, self.manager, match, query)

    def result_of(self, fmt: Formatter, match: Match[CardNight], user: int) -> str:
        view = night_view(match.state)
        for own in (place for place in view.places if view.ending and place.player.user == user):
            return text.name(fmt, view) + " · " + place_among(fmt, own.rank, len(view.places))
        return ""

    def ranks_anyone(self, match: Match[CardNight]) -> bool:
        return bool(scores.standings(match.state))

    def waiting_to_start(
        self, fmt: Formatter, server: int, *, before: float
    ) -> list[tuple[Match[CardNight], str]]:
        return [
            (night, text.name(fmt, night_view(night.state)))
            for night in schedule.in_progress(self.manager, server)
            if night.state.in_lobby and (night.state.options.starts or 0) <= before
        ]


def _candidate(fmt: Formatter, match: Match[CardNight], asker: Asker) -> Candidate:
    _, view, here = fmt._, night_view(match.state), match.channel == asker.channel
    when = _("in play")
    if match.state.in_lobby:
        when = timestamp(view.options.starts, "f") if view.options.starts else _("waiting")
    likelihood = Likelihood.HERE if here else Likelihood.POSSIBLE
    return Candidate(match, likelihood, text.name(fmt, view), when, needs_confirming=not here)
