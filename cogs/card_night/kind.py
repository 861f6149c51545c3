"""A card night, as the shared code meets it."""

from functools import partial

from bot.matches.policy import Appointment, NextMatch
from bot.matches.records import Asker, Match
from bot.platform.formatter import Formatter
from bot.platform.message import Screen
from cogs.card_night import lobbies, lookup, schedule
from cogs.card_night.panel import draw
from cogs.card_night.schedule import is_waiting
from cogs.card_night.screens import text
from cogs.sync.rejections import with_advice
from cogs.sync.tokens import Panel, PanelKey
from cogs.tournaments.kind import Candidate, Nearness, TournamentKind
from engine.actions import on_tournament
from engine.card_night import games
from engine.card_night.views import open_view
from engine.events import Ending
from engine.refusals import Reason, require

MAX_WAITING = 10


class CardNightKind(TournamentKind):
    not_owner = Reason.NOT_TOURNAMENT_HOST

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
            partial(self._check_lobby, match),
            schedule.start_if_due(self.bot, match),
        )

    async def _check_lobby(self, match: Match) -> None:
        """One that only waits for another's end is looked at too often to ask Discord each time."""
        blocked = self.manager.is_reserved(match.server, match.channel)
        blocked = blocked or schedule.is_channel_taken(self.manager, match)
        if not (blocked and match.tournament.open.postponed):
            await self.sync.check_lobby(match)

    async def check_loaded(self, match: Match) -> None:
        """A card night from a backup may have been played since."""
        if await lobbies.has_moved_on(self.bot, match):
            close = on_tournament(partial(games.interrupt, ending=Ending.NOT_RECORDED))
            await self.manager.act(match.server, match.id, close, mind_break=False)

    def next_match(self, match: Match) -> NextMatch | None:
        return schedule.next_week(self.bot, match)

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
