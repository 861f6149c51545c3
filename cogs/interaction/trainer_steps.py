"""What a trainer can do both by command and by button."""

import asyncio
from functools import partial

import discord

from bot.documents.report import report_files
from bot.matches.records import Match
from bot.platform import permissions
from bot.platform.message import Screen
from cogs.interaction.answers import act_on_panel, open_panel
from cogs.interaction.request import Request
from cogs.sync import hall
from engine.actions import TournamentAction, on_tournament
from engine.refusals import Reason, require
from engine.tournament import phases, reveal
from engine.tournament.state import Phase


async def open_trainers_panel(request: Request, match: Match) -> None:
    sync = request.sync
    await sync.move_home(match, request.channel)
    # A trainer who looks for the panel may be missing the lobby too.
    sync.redraw(match)
    await open_panel(request, match, trainer=True)


async def move_on(request: Request, match: Match, steps: int | None) -> None:
    if match.style.has_hall and match.tournament.phase is Phase.LOBBY:
        permissions.require_permissions(
            permissions.TO_SEAT, hall.held_in(request.bot, request.server)
        )
    await request.sync.move_home(match, request.channel)
    action = on_tournament(partial(phases.move_on, steps=steps), trainer=request.user)
    await act_on_panel(request, match, action, trainer=match.style.has_trainer)


async def ask_to_stop(request: Request, match: Match) -> None:
    _ = request._
    require(not match.state.over, Reason.TOURNAMENT_OVER)
    question = _(
        "Close the tournament? Its channel and threads are removed and everyone may talk. "
        "The results and the record stay."
    )
    await request.confirm(question, match.id, "close")


async def on_panel(
    request: Request, match: Match, action: TournamentAction, note: str = ""
) -> None:
    await act_on_panel(
        request, match, on_tournament(action, trainer=request.user), note, trainer=True
    )


async def ask_to_reveal(request: Request, match: Match) -> None:
    _ = request._
    tournament = match.tournament
    reveal.require_finished(tournament)
    if match.style.self_guided:
        question = _("Ready to see what was going on?")
    else:
        question = _("Show the sheets to everyone? This closes the survey and cannot be undone.")
    await request.confirm(question, match.id, "revealed")


async def send_report(request: Request, match: Match, *, named: bool) -> None:
    _ = request._
    reveal.require_finished(match.tournament)
    await request.defer()
    found = await request.sync.sections.debrief(match)
    created = discord.utils.snowflake_time(match.id)
    files = await asyncio.to_thread(
        report_files, request.shared_language, found, named=named, created=created
    )
    await request.send(Screen(content=_("The report. It holds spoilers."), uploads=files))
