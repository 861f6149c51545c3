"""Showing an entrant their sheet."""

import asyncio
from contextlib import suppress
from functools import partial

from discord import ButtonStyle

from bot.matches.records import Match
from bot.matches.sheet_access import sheet_to_read
from bot.platform.errors import LOST
from bot.platform.message import Screen
from bot.platform.reply import Reply
from cogs.interaction.answers import replace_panel
from cogs.interaction.request import Request
from cogs.screens.sheet import lesson, sheet_screen
from cogs.sync.panels import where_to
from engine.actions import on_tournament
from engine.tournament import learning

# How long a latecomer may look at their sheet.
LOOK_SECONDS = 120


def directions(request: Request, match: Match) -> str:
    _ = request._
    if table := match.tournament.table_of(request.user):
        return where_to(_, request.shared_language, match, table)
    return _("You are in. You will be pinged at your table when play begins.")


async def brief_if_due(request: Request, match: Match) -> bool:
    """Give a latecomer their one short look at a sheet. Returns whether that was the answer."""
    _ = request._
    if (sheet := learning.look_owed(match.tournament, request.user)) is None:
        return False
    fmt = request.formatter(match.id)
    done = fmt.button(_("I have read it"), "read", style=ButtonStyle.primary)
    note = _("**Read this now: it goes away in two minutes.** You get a seat at the next deal.")
    look = await request.send(sheet_screen(fmt, sheet, (done,), note=note))
    # Only once it has arrived, so that a failed answer does not use up the look.
    await request.act(match, on_tournament(partial(learning.brief, user=request.user)))
    request.bot.tasks.spawn(_take_away(request, match, look))
    return True


async def _take_away(request: Request, match: Match, look: Reply) -> None:
    await asyncio.sleep(LOOK_SECONDS)
    with suppress(*LOST):
        await look.edit(Screen(content=directions(request, match)))


async def teach(request: Request, match: Match, feedback: str = "") -> None:
    """Answer with the sheet and its next question."""
    tournament = match.tournament
    sheet = sheet_to_read(request.manager, request.asker, match)
    screen = lesson(
        request.formatter(match.id), sheet, tournament.entrant(request.user).passed, feedback
    )
    if match.style.self_guided:
        await replace_panel(request, screen)
    else:
        await (request.edit(screen) if feedback else request.send(screen))
