"""This cog answers the commands that begin an exercise, reveal it and report on it.

Discord shows a command's options with a public answer, so all answers are private.
The descriptions give nothing away, since a server can show these commands to anyone.
"""

from collections.abc import AsyncIterator
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.platform.client import Kwikslag
from bot.platform.markup import paragraphs
from bot.platform.message import Screen
from bot.platform.requests.answers import open_panel, show_hand
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, with_request
from bot.storage import history
from bot.storage.history import PlayedMatch
from bot.wording.user_text import clean_line
from cogs.exercise import lookup, new_exercise
from cogs.exercise.handlers.check import checklist_for
from cogs.exercise.kind import ExerciseKind
from cogs.exercise.reports import latest_reportable, send_report
from cogs.exercise.screens import solo
from cogs.exercise.secrecy import may_read_report, require_no_spoiler
from cogs.exercise.trainer_actions import ask_to_reveal, run_or_offer_takeover
from cogs.tournaments import tournament_option
from engine.errors import Reason, require
from engine.exercise import bell, phases
from engine.exercise.seating import Movement
from engine.exercise.state import Exercise, Options
from engine.phrases import N_
from engine.sheets import PACKS
from engine.table.state import Referee

PACK_CHOICES = [app_commands.Choice(name=name, value=name) for name in PACKS]


async def _exercises(interaction: discord.Interaction[Kwikslag]) -> AsyncIterator[PlayedMatch]:
    """List the server's exercises by their date of creation, since some were never played."""
    database, server = interaction.client.manager.store.database, interaction.guild_id or 0
    async for match_id, name in history.names(database, server, "exercise"):
        yield PlayedMatch(match_id, name, discord.utils.snowflake_time(match_id).timestamp())


class ExerciseCog(RoutedCog):
    group = "tournament"

    @app_commands.command(
        description=N_("Set up a trainer's exercise. For a card night, use `/tournament open`.")
    )
    @app_commands.describe(
        name=N_("What to call it."),
        games=N_("How many games to play (4 if left out)."),
        minutes=N_("Minutes for each game (5 if left out); with 0 you ring the bell."),
        table_size=N_("Players at each table (4 if left out)."),
        computers=N_("How many computer players to seat."),
        pack=N_("See the manual."),
        movement=N_(
            "With ring, the top table's winner goes to the bottom table; with ladder they stay."
        ),
        settle=N_("Whether a pile is claimed, voted on, or given only when all agree."),
    )
    @app_commands.choices(pack=PACK_CHOICES)
    @with_request
    async def create(
        self,
        request: Request,
        name: Range[str, 1, 60] | None = None,
        games: Range[int, 1, 20] = 4,
        minutes: Range[int, 0, 60] = 5,
        table_size: Range[int, 3, 6] = 4,
        computers: Range[int, 0, 200] = 0,
        pack: str = "classic",
        movement: Literal["ring", "ladder"] = "ring",
        settle: Literal["claim", "vote", "agree"] = "claim",
    ) -> None:
        request.require_permission("manage_events")
        request.require_usable_channel()
        require(games * minutes <= bell.MAX_TOTAL_MINUTES, Reason.EXERCISE_TOO_LONG)
        last = await lookup.latest(request.manager, request.server)
        closed = await new_exercise.close_own_debrief(request)
        options = Options(
            games, minutes, table_size, PACKS[pack], Movement(movement), Referee(settle)
        )
        build = partial(
            phases.create,
            trainer=request.person,
            options=options,
            seed=request.manager.new_seed(),
            computers=computers,
            name=clean_line(name or ""),
            last=last.state if last else None,
            has_earlier=bool(await request.sync.kind(ExerciseKind).played(request.server, 1)),
        )
        match = await request.manager.create(
            request.interaction.id, request.server, request.channel, build
        )
        await request.sync.wait_for(match)
        _ = request._
        about = _(
            "This is a trainer's exercise, in which you do not play. For a card night, stop it "
            "and use `/tournament open`."
        )
        too_few = _("⚠️ With one game nobody changes table. The exercise needs two or more.")
        text = paragraphs(
            about,
            closed,
            await new_exercise.channel_warnings(request),
            too_few if games == 1 else "",
            checklist_for(request, match),
        )
        await request.send(Screen(text=text))
        await open_panel(request, match, control=True)

    @app_commands.command(description=N_("Open the closing discussion."))
    @with_request
    async def reveal(self, request: Request) -> None:
        await run_or_offer_takeover(
            request, await lookup.for_trainer_command(request.manager, request.asker), ask_to_reveal
        )

    @app_commands.command(description=N_("Get a tournament's report, privately."))
    @app_commands.describe(
        tournament=N_("An earlier tournament."), names=N_("Use real names, not pseudonyms.")
    )
    @with_request
    async def report(
        self, request: Request, tournament: str | None = None, names: bool = False
    ) -> None:
        note = ""
        if tournament is None:
            match, note = await latest_reportable(request)
        else:
            past = _exercises(request.interaction)
            named = await tournament_option.match_id_of(request.interaction, past, tournament)
            match = await request.manager.get_of(Exercise, request.server, named)
        require_no_spoiler(request, match)
        who = Who.OWNER_OR_MODERATOR if may_read_report(request, match) else Who.OWNER
        await run_or_offer_takeover(
            request, match, partial(send_report, named=names, note=note), who
        )

    @report.autocomplete("tournament")
    async def offer_tournaments(
        self, interaction: discord.Interaction[Kwikslag], typed: str
    ) -> list[app_commands.Choice[str]]:
        if not interaction.permissions.manage_events:
            return []
        return await tournament_option.choices(interaction, _exercises(interaction), typed)

    @app_commands.command(description=N_("Try a tournament by yourself, in about ten minutes."))
    @with_request
    async def solo(self, request: Request) -> None:
        """All of it is private, so that nobody else in the channel meets the reveal."""
        request.require_permission("manage_events")
        own = lookup.occupying(request.manager, request.server, request.user)
        if own and own.state.solo:
            await show_hand(request, own)
            return
        # A solo player may leave at any time, and can then read the server's own sheet.
        known = await request.known_sheet(request.user)
        build = partial(
            phases.create_solo,
            person=request.person,
            seed=request.manager.new_seed(),
            known_sheet=known or request.manager.servers.sheet(request.server),
        )
        match = await request.manager.create(
            request.interaction.id, request.server, request.channel, build
        )
        await request.send(solo.opening(request.formatter(match.id), match.state.options.games))
