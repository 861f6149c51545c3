"""This cog answers the exercise's part of `/tournament`.

Discord shows a command's options with a public answer, so all answers are private.
The descriptions give nothing away, since a server can show these commands to anyone.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from functools import partial
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.documents.kit import paper_kit, unprintable
from bot.matches.records import Match
from bot.platform import permissions
from bot.platform.client import Kwikslag
from bot.platform.kind import Kind
from bot.platform.markup import lines, paragraphs, short_list
from bot.platform.message import Screen, Upload
from bot.platform.requests.answers import open_panel, show_hand
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, Router, with_request
from bot.platform.token_limits import measure_limits
from bot.storage import history
from bot.storage.history import PlayedMatch
from bot.wording.user_text import clean_line
from cogs.exercise import hall, lookup, new_exercise
from cogs.exercise.kind import ExerciseKind
from cogs.exercise.reports import latest_reportable, send_report
from cogs.exercise.screens import check, solo
from cogs.exercise.secrecy import may_read_report, require_no_spoiler
from cogs.exercise.server_check import TOPIC, Attempt, try_calls
from cogs.exercise.trainer_actions import ask_to_reveal, run_or_offer_takeover
from cogs.tournaments import tournament_option
from engine.errors import Reason, require
from engine.exercise import bell, phases
from engine.exercise.questions import SURVEY, TOPICS
from engine.exercise.seating import Movement
from engine.exercise.state import Exercise, Options
from engine.exercise.views import overview
from engine.phrases import N_
from engine.sheets import PACKS
from engine.table.state import Referee

_MAX_CHARACTERS = 100
_PACKS = [app_commands.Choice(name=name, value=name) for name in PACKS]


def _checklist(
    request: Request, match: Match[Exercise] | None, tried: Sequence[Attempt] = ()
) -> str:
    held = hall.bot_permissions(request.bot, request.server)
    missing = permissions.missing(permissions.ALL_NEEDED, held) | request.missing_permissions
    guild = request.bot.get_guild(request.server)
    roles = [
        role.name
        for role in (guild.roles if guild else ())
        if (role.permissions.administrator or role.permissions.manage_threads) and not role.managed
    ]
    privileged = overview(match.state).privileged if match else ()
    return check.check_text(request.formatter(), missing, roles, privileged, tried)


async def _send_with_limits(request: Request, checklist: str) -> None:
    """Send the checklist at once, and add Discord's rate limits once they are measured."""
    fmt = request.formatter()

    def ending_with(text: str) -> Screen:
        return Screen(text=paragraphs(checklist, text))

    def progress(edits: int) -> Screen:
        return ending_with(check.measuring_progress(fmt, edits))

    if _is_played_in(request):
        await request.send(ending_with(check.not_measured(fmt)))
        return
    answer = await request.send(progress(0))
    probe = Screen(content=check.probe(fmt))
    found = await measure_limits(request.bot.rest.follow_ups, answer, progress, probe)
    await answer.edit(ending_with(check.limits_text(fmt, found)))


def _is_played_in(request: Request) -> bool:
    dealt = (match for match in request.manager.in_progress(request.server) if match.state.tables)
    return any(
        request.channel in (match.channel, *(room.channel for room in match.rooms.values()))
        for match in dealt
    )


async def _exercises(interaction: discord.Interaction[Kwikslag]) -> AsyncIterator[PlayedMatch]:
    """List the server's exercises by their date of creation, since some were never played."""
    database, server = interaction.client.manager.store.database, interaction.guild_id or 0
    async for match_id, name in history.names(database, server, "exercise"):
        yield PlayedMatch(match_id, name, discord.utils.snowflake_time(match_id).timestamp())


class ExerciseCog(RoutedCog):
    group = "tournament"

    def __init__(self, router: Router, kind: Kind[Any] | None) -> None:
        super().__init__(router, kind)
        # One at a time in a server, since each clears away what an earlier one left.
        self._checking: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        # One kit at a time in the whole process, since each takes a core and much memory.
        self._printing = asyncio.Lock()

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
    @app_commands.choices(pack=_PACKS)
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
            _checklist(request, match),
        )
        await request.send(Screen(text=text))
        await open_panel(request, match, control=True)

    @app_commands.command(description=N_("Check that this server is ready for a tournament."))
    @with_request
    async def check(self, request: Request) -> None:
        request.require_permission("manage_events")
        here = request.interaction.channel
        here = here.parent if isinstance(here, discord.Thread) else here
        require(getattr(here, "topic", None) != TOPIC, Reason.CHANNEL_WILL_GO)
        await request.defer()
        async with self._checking[request.server]:
            tried = await try_calls(request.bot.rest, request.server, request.user)
            checklist = _checklist(request, lookup.running(request.manager, request.server), tried)
            await _send_with_limits(request, checklist)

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

    @app_commands.command(description=N_("Get a tournament to print, and play without Discord."))
    @app_commands.describe(
        players=N_("How many will play."),
        table_size=N_("Players at each table (4 if left out)."),
        pack=N_("See the manual."),
        paper=N_("The size of the paper (A4 if left out)."),
    )
    @app_commands.choices(pack=_PACKS)
    @with_request
    async def kit(
        self,
        request: Request,
        players: Range[int, 6, 250],
        table_size: Range[int, 3, 6] = 4,
        pack: str = "classic",
        paper: Literal["a4", "letter"] = "a4",
    ) -> None:
        _ = request._
        request.require_permission("manage_events")
        request.require_no_secret()
        await request.defer()
        last = await lookup.latest(request.manager, request.server)
        topics, questions = (last.state.topics, last.state.questions) if last else (TOPICS, SURVEY)
        make = partial(
            paper_kit,
            request.shared_language,
            players=players,
            table_size=table_size,
            pack=PACKS[pack],
            paper_size=paper,
            topics=topics,
            questions=questions,
        )
        async with self._printing:
            file = Upload("kwikslag-kit.pdf", await asyncio.to_thread(make))
            missing = await asyncio.to_thread(unprintable, topics, questions)
        about = _("The kit. It holds spoilers, and its first pages are for you alone.")
        warning = missing and lines(
            _(
                "⚠️ The bot has no font for these characters, so they print as boxes: {characters}",
                characters=short_list(missing, _MAX_CHARACTERS),
            ),
            _(
                "Write them in by hand, or ask whoever runs the bot to install a font that has "
                "them."
            ),
        )
        await request.send(Screen(content=paragraphs(about, warning), uploads=(file,)))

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
