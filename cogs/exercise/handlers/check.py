"""This cog answers `/tournament check`."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from bot.matches.records import Match
from bot.platform import permissions
from bot.platform.kind import Kind
from bot.platform.markup import paragraphs
from bot.platform.message import Screen
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, Router, with_request
from bot.platform.token_limits import measure_limits
from cogs.exercise import hall, lookup
from cogs.exercise.screens import check
from cogs.exercise.server_check import TOPIC, Attempt, try_calls
from engine.errors import Reason, require
from engine.exercise.state import Exercise
from engine.exercise.views import overview
from engine.phrases import N_


def checklist_for(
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


class CheckCog(RoutedCog):
    group = "tournament"

    def __init__(self, router: Router, kind: Kind[Any] | None) -> None:
        super().__init__(router, kind)
        # One at a time in a server, since each clears away what an earlier one left.
        self._checking: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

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
            checklist = checklist_for(
                request, lookup.running(request.manager, request.server), tried
            )
            await _send_with_limits(request, checklist)
