"""The exercise, as the shared code meets it."""

import discord

from bot.matches.records import Asker, Match
from bot.matches.rooms import HALL, home_channel, room
from bot.platform.formatter import Formatter, escape
from bot.platform.message import Screen
from bot.wording.language import Language
from cogs.exercise import channels, lookup, panels, secrecy
from cogs.sync.tokens import Panel, PanelKey
from cogs.tournaments.kind import Candidate, Nearness, TournamentKind
from engine.exercise.state import Phase
from engine.refusals import Reason, Refusal, require
from engine.sheets import Sheet


class ExerciseKind(TournamentKind):
    not_owner = Reason.NOT_TRAINER

    def require_room(self, match: Match) -> None:
        if match.style.has_trainer:
            require(not lookup.running(self.manager, match.server), Reason.TOURNAMENT_RUNNING)
            channels.require_no_open_play(self.bot, match.server, match.channel)

    def reserves(self, server: int, channel: int) -> bool:
        return bool(channels.exercises_in(self.bot, server, channel))

    def draw_panel(self, fmt: Formatter, match: Match, key: PanelKey, panel: Panel) -> Screen:
        if key.trainer:
            return panels.for_trainer(fmt, self.bot, match, key.user, panel)
        return panels.for_entrant(fmt, match, key.user, panel)

    def warning(self, _: Language, match: Match, click: discord.Interaction) -> str:
        if click.channel_id == room(match, HALL).channel and click.permissions.send_messages:
            return _("⚠️ You can type in this channel. Please do not: the whole room would read it.")
        return ""

    def vet_sheet(self, asker: Asker, sheet: Sheet) -> Sheet:
        return secrecy.vet_sheet(self.bot, asker, sheet)

    async def just_played(self, asker: Asker, interaction: int) -> Match | None:
        return await lookup.just_played(self.manager, asker, interaction)

    async def candidates(self, fmt: Formatter, asker: Asker) -> list[Candidate]:
        try:
            match = await lookup.to_run(self.manager, asker)
        except Refusal as refusal:
            if refusal.reason is not Reason.NO_TOURNAMENT:
                raise
            return []
        _, exercise = fmt._, match.tournament
        if exercise.over and not exercise.occupants:
            nearness = Nearness.POSSIBLE
        elif match.style.self_guided or home_channel(match) == asker.channel:
            nearness = Nearness.HERE
        else:
            nearness = Nearness.LIKELY
        when = _("over") if exercise.over else _("in play")
        if exercise.phase is Phase.LOBBY:
            when = _("waiting")
        return [Candidate(match, nearness, escape(match.name) or _("Kwikslag tournament"), when)]

    def in_play(self, server: int) -> list[Match]:
        match = lookup.running(self.manager, server)
        return [match] if match and match.tournament.game else []
