"""What a player presses in a tournament away from the cards: entering, leaving and learning."""

import asyncio
from contextlib import suppress
from functools import partial

from discord import ButtonStyle
from discord.ext import commands

from bot.matches.records import Match
from bot.platform.errors import LOST
from bot.platform.message import Screen
from bot.wording.sheet import why
from cogs.interaction.request import Ask
from cogs.interaction.router import button
from cogs.interaction.steps import act, confirm, replace_panel
from cogs.screens.sheet import lesson, sheet_screen
from cogs.sync.coordinator import director_of
from cogs.sync.panels import where_to
from cogs.sync.rooms import room, room_name
from cogs.sync.sections import tournament_in
from engine.actions import on_tournament
from engine.cards import Card
from engine.refusals import Reason, require
from engine.sheets import quiz
from engine.tournament import entrants, learning, phases
from engine.tournament.state import Phase

# How long a latecomer may look at their sheet.
LOOK_SECONDS = 120


async def join(ask: Ask, match: Match) -> None:
    entrant = tournament_in(match).find(ask.user)
    if not (entrant and entrant.playing and not tournament_in(match).finished):
        privileged = ask.interaction.permissions.manage_threads
        enter = partial(entrants.enter, person=ask.person, privileged=privileged)
        match = await act(ask, match.id, on_tournament(enter))
    elif table := tournament_in(match).table_of(ask.user):
        director_of(ask).readmit(match, table, ask.user)
    if not await brief_if_due(ask, match):
        await ask.say(_directions(ask, match))


async def leave(ask: Ask, match: Match) -> None:
    _ = ask._
    tournament = tournament_in(match)
    tournament.entrant(ask.user)
    if tournament.phase is Phase.LOBBY or match.kind == "solo":
        await _withdraw(ask, match)
    else:
        await confirm(ask, _("Leave the tournament? A stand-in takes your seat."), match.id, "quit")


async def _withdraw(ask: Ask, match: Match) -> None:
    _ = ask._
    if match.kind == "solo":
        await act(ask, match.id, on_tournament(phases.close, trainer=ask.user))
    else:
        await act(ask, match.id, on_tournament(partial(entrants.withdraw, user=ask.user)))
    await ask.show(Screen(content=_("You have left the tournament.")))


def _directions(ask: Ask, match: Match) -> str:
    _ = ask._
    if table := tournament_in(match).table_of(ask.user):
        return where_to(_, ask.shared_text, match, table)
    return _("You are in. You will be pinged at your table when play begins.")


async def brief_if_due(ask: Ask, match: Match) -> bool:
    """Give a latecomer their one short look at a sheet. Returns whether that was the answer."""
    _ = ask._
    tournament = tournament_in(match)
    entrant = tournament.entrant(ask.user)
    if entrant.briefed or not entrant.playing or not tournament.in_play:
        return False
    pen = ask.pen(match.id)
    done = pen.button(_("I have read it"), "read", style=ButtonStyle.primary)
    note = _("**Read this now: it goes away in two minutes.** You get a seat at the next deal.")
    await ask.send(sheet_screen(pen, tournament.table(entrant.home).sheet, (done,), note=note))
    # Only once it has arrived, so that a failed answer does not use up the look.
    await act(ask, match.id, on_tournament(partial(learning.brief, user=ask.user)))
    ask.bot.tasks.spawn(_take_away(ask, match))
    return True


async def _take_away(ask: Ask, match: Match) -> None:
    await asyncio.sleep(LOOK_SECONDS)
    with suppress(*LOST):
        await ask.amend(Screen(content=_directions(ask, match)))


async def teach(ask: Ask, match: Match, feedback: str = "") -> None:
    """The sheet and its questions, only where they go away with the learning."""
    tournament = tournament_in(match)
    sheet = learning.practice_sheet(tournament, ask.user)
    screen = lesson(ask.pen(match.id), sheet, tournament.entrant(ask.user).passed, feedback)
    if match.kind == "solo":
        return await replace_panel(ask, screen)
    thread = room(match, room_name(tournament.table_of(ask.user))).channel
    require(ask.channel == thread, Reason.NO_SHEET_NOW)
    return await (ask.edit(screen) if feedback else ask.send(screen))


class Entrants(commands.Cog):
    @button("quit")
    async def confirm_leaving(self, ask: Ask, match_id: int) -> None:
        await _withdraw(ask, await ask.manager.get(ask.server, match_id))

    @button("read")
    async def press_read(self, ask: Ask, match_id: int) -> None:
        match = await ask.manager.get(ask.server, match_id)
        await ask.edit(Screen(content=_directions(ask, match)))

    @button("quiz")
    async def answer_question(self, ask: Ask, match_id: int, question: int, card: Card) -> None:
        _ = ask._
        answer = partial(learning.answer_quiz, user=ask.user, question=question, card=card)
        match = await act(ask, match_id, on_tournament(answer))
        tournament = tournament_in(match)
        rules = learning.practice_sheet(tournament, ask.user).rules
        require(0 <= question < len(quiz(rules)), Reason.UNKNOWN_BUTTON)
        if tournament.entrant(ask.user).passed > question:
            feedback = "✅ " + why(_, quiz(rules)[question], rules)
        else:
            feedback = _("❌ Not {card}. Look at the rules above, and try again.", card=card)
        await teach(ask, match, feedback)
