"""What a player presses in a tournament away from the cards: entering, leaving and learning."""

import asyncio
from contextlib import suppress
from functools import partial

from discord import ButtonStyle
from discord.ext import commands

from bot.matches.records import Match
from bot.matches.sheet_access import sheet_to_read
from bot.platform.errors import LOST
from bot.platform.message import Screen
from bot.wording.sheet import why
from cogs.interaction.request import Request
from cogs.interaction.router import button
from cogs.interaction.steps import act, confirm, replace_panel
from cogs.screens.sheet import lesson, sheet_screen
from cogs.sync.coordinator import sync_of
from cogs.sync.panels import where_to
from engine.actions import on_tournament
from engine.cards import Card
from engine.refusals import Reason, require
from engine.sheets import quiz
from engine.tournament import entrants, learning, phases
from engine.tournament.state import Phase

# How long a latecomer may look at their sheet.
LOOK_SECONDS = 120


async def join(request: Request, match: Match) -> None:
    entrant = match.tournament.find(request.user)
    if not (entrant and entrant.playing and not match.tournament.finished):
        privileged = request.interaction.permissions.manage_threads
        enter = partial(entrants.enter, person=request.person, privileged=privileged)
        match = await act(request, match.id, on_tournament(enter))
    elif table := match.tournament.table_of(request.user):
        sync_of(request).readmit(match, table, request.user)
    if not await brief_if_due(request, match):
        await request.say(_directions(request, match))


async def leave(request: Request, match: Match) -> None:
    _ = request._
    tournament = match.tournament
    tournament.entrant(request.user)
    if tournament.phase is Phase.LOBBY or match.style.self_guided:
        await _withdraw(request, match)
    else:
        await confirm(
            request, _("Leave the tournament? A stand-in takes your seat."), match.id, "quit"
        )


async def _withdraw(request: Request, match: Match) -> None:
    _ = request._
    if match.style.self_guided:
        await act(request, match.id, on_tournament(phases.close, trainer=request.user))
    else:
        await act(request, match.id, on_tournament(partial(entrants.withdraw, user=request.user)))
    await request.show(Screen(content=_("You have left the tournament.")))


def _directions(request: Request, match: Match) -> str:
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
    await request.send(sheet_screen(fmt, sheet, (done,), note=note))
    # Only once it has arrived, so that a failed answer does not use up the look.
    await act(request, match.id, on_tournament(partial(learning.brief, user=request.user)))
    request.bot.tasks.spawn(_take_away(request, match))
    return True


async def _take_away(request: Request, match: Match) -> None:
    await asyncio.sleep(LOOK_SECONDS)
    with suppress(*LOST):
        await request.amend(Screen(content=_directions(request, match)))


async def teach(request: Request, match: Match, feedback: str = "") -> None:
    """Answer with the sheet and its next question."""
    tournament = match.tournament
    sheet = sheet_to_read(request.manager, request.asker, match)
    screen = lesson(
        request.formatter(match.id), sheet, tournament.entrant(request.user).passed, feedback
    )
    if match.style.self_guided:
        return await replace_panel(request, screen)
    return await (request.edit(screen) if feedback else request.send(screen))


class EntrantsCog(commands.Cog):
    @button("quit")
    async def confirm_leaving(self, request: Request, match_id: int) -> None:
        await _withdraw(request, await request.manager.get(request.server, match_id))

    @button("read")
    async def press_read(self, request: Request, match_id: int) -> None:
        match = await request.manager.get(request.server, match_id)
        await request.edit(Screen(content=_directions(request, match)))

    @button("quiz")
    async def answer_question(
        self, request: Request, match_id: int, question: int, card: Card
    ) -> None:
        _ = request._
        answer = partial(learning.answer_quiz, user=request.user, question=question, card=card)
        match = await act(request, match_id, on_tournament(answer))
        tournament = match.tournament
        rules = learning.practice_sheet(tournament, request.user).rules
        require(0 <= question < len(quiz(rules)), Reason.UNKNOWN_BUTTON)
        if tournament.entrant(request.user).passed > question:
            feedback = "✅ " + why(_, quiz(rules)[question], rules)
        else:
            feedback = _("❌ Not {card}. Look at the rules above, and try again.", card=card)
        await teach(request, match, feedback)
