"""A card night, as the shared code meets it."""

from collections.abc import Iterable, Sequence
from functools import partial

from bot.matches.policy import Appointment, NextMatch
from bot.matches.records import Asker, Match
from bot.matches.rooms import HOME
from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter
from bot.platform.message import Screen
from cogs.card_night import lobbies, lookup, messages, schedule
from cogs.card_night.lobbies import Lobbies
from cogs.card_night.panel import draw
from cogs.card_night.schedule import is_waiting
from cogs.card_night.screens import text
from cogs.card_night.standings import standings_page
from cogs.sync.coordinator import Sync
from cogs.sync.rejections import with_advice
from cogs.sync.tokens import Panel, PanelKey
from cogs.sync.wanted import Wanted
from cogs.tournaments.kind import Candidate, Nearness, PageQuery, TournamentKind
from engine.actions import State, as_tournament, on_tournament
from engine.card_night import games, scores
from engine.card_night.views import open_view
from engine.events import Ending, News
from engine.refusals import Reason, require
from engine.table.state import Table

MAX_WAITING = 10


class CardNightKind(TournamentKind):
    not_owner = Reason.NOT_TOURNAMENT_HOST

    def __init__(self, bot: Kwikslag, sync: Sync) -> None:
        super().__init__(bot, sync)
        self.lobbies = Lobbies(bot, sync)

    def reaches(self, match: Match) -> bool:
        if is_waiting(match.state):
            return self.lobbies.can_call_players(match)
        return super().reaches(match)

    def require_room(self, match: Match) -> None:
        # A weekly one that is being played keeps its place for next week.
        others = (night.tournament for night in lookup.in_progress(self.manager, match.server))
        waiting = [night for night in others if is_waiting(night) or night.open.options.weekly]
        require(len(waiting) < MAX_WAITING, Reason.TOO_MANY_WAITING)

    def appointment(self, match: Match) -> Appointment | None:
        if not is_waiting(match.state):
            return None
        return Appointment(
            schedule.seconds_to_wait(match.state, self.bot.connection.time()),
            schedule.latest_start(match.state),
            partial(self.lobbies.check_unless_postponed, match),
            schedule.start_if_due(self.bot, match),
        )

    async def check_loaded(self, match: Match) -> None:
        """A card night from a backup may have been played since."""
        if await lobbies.has_moved_on(self.bot, match):
            close = on_tournament(partial(games.interrupt, ending=Ending.NOT_RECORDED))
            await self.manager.act(match.server, match.id, close, mind_break=False)

    def next_match(self, match: Match) -> NextMatch | None:
        return schedule.next_week(self.bot, match)

    def wanted(self, match: Match) -> Iterable[Wanted]:
        return messages.wanted(self.bot, match)

    def note_resumed(self, match: Match) -> None:
        if is_waiting(match.state):
            self.sync.run_once(match, ("check", HOME), partial(self.lobbies.look_at, match))

    def progress(self, state: State) -> object:
        night = as_tournament(state)
        return night.phase, night.game, night.warned, night.open.hurried, night.open.postponed

    def note_change(self, match: Match, before: State | None) -> None:
        if before and (was := as_tournament(before).entrants) != match.tournament.entrants:
            changed = (each.player.user for each in set(was) ^ set(match.tournament.entrants))
            self.sync.panels.refresh_users(match, filter(None, changed))

    async def draw_news(self, fmt: Formatter, match: Match, news: News) -> list[Screen]:
        return messages.draw_news(fmt, self.manager, match, news)

    def tables_to_mention(self, match: Match) -> Sequence[Table]:
        return match.tournament.tables_in_game

    async def lose_room(self, match: Match, name: str) -> None:
        if not match.state.over:
            close = on_tournament(partial(games.close, ending=Ending.NO_CHANNEL))
            await self.manager.act(match.server, match.id, close)

    def draw_panel(self, fmt: Formatter, match: Match, key: PanelKey, panel: Panel) -> Screen:
        return with_advice(fmt._, match, draw(fmt, match.tournament, key.user, panel.focus.rules))

    def deal_number(self, match: Match) -> int:
        return match.tournament.game

    async def candidates(self, fmt: Formatter, asker: Asker) -> list[Candidate]:
        return [
            _candidate(fmt, night, asker)
            for night in lookup.in_progress(self.manager, asker.server)
        ]

    def in_play(self, server: int) -> list[Match]:
        return [
            night for night in lookup.in_progress(self.manager, server) if night.tournament.game
        ]

    async def standings(self, fmt: Formatter, match: Match, title: str, query: PageQuery) -> Screen:
        return await standings_page(fmt, self.manager.store.database, match, query)

    def ranks_anyone(self, match: Match) -> bool:
        return bool(scores.standings(match.tournament))

    def waiting_to_start(
        self, fmt: Formatter, server: int, *, before: float
    ) -> list[tuple[Match, str]]:
        return [
            (night, text.name(fmt, open_view(night.tournament)))
            for night in lookup.in_progress(self.manager, server)
            if is_waiting(night.state) and (night.tournament.open.options.starts or 0) <= before
        ]


def _candidate(fmt: Formatter, match: Match, asker: Asker) -> Candidate:
    _, view, here = fmt._, open_view(match.tournament), match.channel == asker.channel
    when = _("in play")
    if is_waiting(match.state):
        when = f"<t:{view.options.starts:.0f}:f>" if view.options.starts else _("waiting")
    nearness = Nearness.HERE if here else Nearness.POSSIBLE
    return Candidate(match, nearness, text.name(fmt, view), when, unexpected=not here)
