"""The shared code reaches an exercise through this class."""

from collections.abc import Iterable, Sequence

import discord

from bot.matches.records import Asker, Match
from bot.matches.rooms import HOME, home_channel, room
from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter
from bot.platform.markup import escape
from bot.platform.message import Screen
from bot.platform.sync.coordinator import Sync
from bot.platform.sync.drawing import shared_formatter
from bot.platform.sync.open_panels import Panel, PanelKey
from bot.platform.sync.wanted import Wanted
from bot.storage import history
from bot.storage.history import PlayedMatch
from bot.storage.pages import PageQuery
from bot.wording.language import Language
from cogs.exercise import channels, deleted_rooms, lookup, panels, secrecy
from cogs.exercise.messages import Messages
from cogs.exercise.rooms import HALL, obsolete_threads, room_for
from cogs.exercise.screens.news import call_to_players
from cogs.exercise.sections import Sections
from cogs.tournaments.kind import Candidate, Likelihood, TournamentKind
from engine.errors import Reason, UserError, require
from engine.events import News
from engine.exercise.events import PlayersCalled
from engine.exercise.state import Exercise, Phase
from engine.exercise.views import overview, progress
from engine.sheets import Sheet
from engine.table.state import Table


class ExerciseKind(TournamentKind[Exercise]):
    state = Exercise
    reads_log = True
    not_owner = Reason.NOT_TRAINER

    def __init__(self, bot: Kwikslag, sync: Sync) -> None:
        super().__init__(bot, sync)
        self.sections = Sections(bot)
        self.messages = Messages(bot, sync, self.sections)

    def is_reachable(self, match: Match[Exercise]) -> bool:
        if match.state.solo or match.state.awaits_trainer:
            return True
        return self.sync.reachability.is_reachable(
            match, room(match, HALL).channel or home_channel(match)
        )

    def require_capacity(self, match: Match[Exercise]) -> None:
        if not match.state.solo:
            require(not lookup.running(self.manager, match.server), Reason.TOURNAMENT_RUNNING)
            channels.require_no_public_match(self.bot, match.server, match.channel)

    def reserves(self, server: int, channel: int) -> bool:
        return bool(channels.exercises_in(self.bot, server, channel))

    def wanted(self, match: Match[Exercise]) -> Iterable[Wanted]:
        """A solo has nothing in public."""
        return () if match.state.solo else self.messages.wanted(match)

    def progress(self, state: Exercise) -> object:
        return progress(state)

    def note_change(self, match: Match[Exercise], before: Exercise | None) -> None:
        if match.state.solo:
            if match.state.phase is not Phase.LEARNING:
                self.sync.sheets.end_all(match)
        elif before is None:
            going = (
                [*obsolete_threads(match), HALL] if match.state.over else obsolete_threads(match)
            )
            if going:
                self.sync.panels.open.drop_in({room(match, name).channel for name in going})

    async def draw_news(self, fmt: Formatter, match: Match[Exercise], news: News) -> list[Screen]:
        if isinstance(news, PlayersCalled):
            return call_to_players(fmt, news, overview(match.state))
        screen = await self.messages.draw_news(fmt, match, news)
        return [screen] if screen else []

    def room_for(self, match: Match[Exercise], news: News) -> str:
        return room_for(match, news)

    def note_posted(self, match: Match[Exercise], screen: Screen, message: int) -> bool:
        """A message that invites to the survey must be edited when that closes."""
        ids = (button.id for row in screen.rows for button in row)
        # A call has the button too, but it is in the hall, and goes with that.
        if invites := shared_formatter(self.bot, match).id("survey") in ids and not screen.pings:
            room(match, HOME).survey_post = message
        return invites

    def tables_to_mention(self, match: Match[Exercise]) -> Sequence[Table]:
        return () if match.state.solo else match.state.tables_in_game

    async def lose_room(self, match: Match[Exercise], name: str) -> None:
        await deleted_rooms.lose_room(self.manager, self.sync.panels.open, match, name)

    def draw_panel(
        self, fmt: Formatter, match: Match[Exercise], key: PanelKey, panel: Panel
    ) -> Screen:
        if key.control:
            return panels.for_trainer(fmt, self.bot, match, key.user, panel)
        return panels.for_entrant(fmt, match, key.user, panel)

    def warning(self, _: Language, match: Match[Exercise], click: discord.Interaction) -> str:
        if click.channel_id == room(match, HALL).channel and click.permissions.send_messages:
            return _("⚠️ You can type in this channel. Please do not: the whole room would read it.")
        return ""

    def check_sheet(self, asker: Asker, sheet: Sheet) -> Sheet:
        return secrecy.check_sheet(self.bot, asker, sheet)

    async def just_played(self, asker: Asker, interaction: int) -> Match[Exercise] | None:
        return await lookup.just_played(self.manager, asker, interaction)

    async def candidates(self, fmt: Formatter, asker: Asker) -> list[Candidate]:
        try:
            match = await lookup.for_trainer_command(self.manager, asker)
        except UserError as user_error:
            if user_error.reason is not Reason.NO_TOURNAMENT:
                raise
            return []
        if match.state.over and not match.state.occupants:
            # A colleague's stopped exercise may still need closing.
            others = (
                each for each in lookup.stopped(self.manager, asker.server) if each is not match
            )
            return [_candidate(fmt, each, Likelihood.POSSIBLE) for each in (match, *others)]
        is_here = match.state.solo or home_channel(match) == asker.channel
        return [_candidate(fmt, match, Likelihood.HERE if is_here else Likelihood.LIKELY)]

    def in_play(self, server: int) -> list[Match[Exercise]]:
        match = lookup.running(self.manager, server)
        return [match] if match and match.state.game else []

    async def played(self, server: int, limit: int) -> list[PlayedMatch]:
        return await history.dealt(
            self.manager.store.database, server, "exercise", limit, with_totals=True
        )

    async def standings(
        self, fmt: Formatter, match: Match[Exercise], title: str, query: PageQuery
    ) -> Screen | None:
        if not match.state.rehearsal:
            return None
        return await self.sections.rehearsal_standings(fmt, match, title, query)


def _candidate(fmt: Formatter, match: Match[Exercise], likelihood: Likelihood) -> Candidate:
    _, exercise = fmt._, match.state
    when = _("over") if exercise.over else _("in play")
    if exercise.phase is Phase.LOBBY:
        when = _("waiting")
    return Candidate(match, likelihood, escape(exercise.name) or _("Kwikslag tournament"), when)
