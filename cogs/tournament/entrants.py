"""What a player presses in a tournament away from the cards: entering, leaving and learning."""

import asyncio
from contextlib import suppress
from functools import partial

from discord import ButtonStyle
from discord.ext import commands

from bot.matches.records import Game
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


async def join(ask: Ask, game: Game) -> None:
    entrant = tournament_in(game).find(ask.user)
    if not (entrant and entrant.playing and not tournament_in(game).finished):
        privileged = ask.interaction.permissions.manage_threads
        enter = partial(entrants.enter, person=ask.person, privileged=privileged)
        game = await act(ask, game.id, on_tournament(enter))
    elif table := tournament_in(game).table_of(ask.user):
        director_of(ask).readmit(game, table, ask.user)
    if not await brief_if_due(ask, game):
        await ask.say(_directions(ask, game))


async def leave(ask: Ask, game: Game) -> None:
    _ = ask._
    tournament = tournament_in(game)
    tournament.entrant(ask.user)
    if tournament.phase is Phase.LOBBY or game.kind == "solo":
        await _withdraw(ask, game)
    else:
        await confirm(ask, _("Leave the tournament? A stand-in takes your seat."), game.id, "quit")


async def _withdraw(ask: Ask, game: Game) -> None:
    _ = ask._
    if game.kind == "solo":
        await act(ask, game.id, on_tournament(phases.close, trainer=ask.user))
    else:
        await act(ask, game.id, on_tournament(partial(entrants.withdraw, user=ask.user)))
    await ask.show(Screen(content=_("You have left the tournament.")))


def _directions(ask: Ask, game: Game) -> str:
    _ = ask._
    if table := tournament_in(game).table_of(ask.user):
        return where_to(_, ask.shared_text, game, table)
    return _("You are in. You will be pinged at your table when play begins.")


async def brief_if_due(ask: Ask, game: Game) -> bool:
    """Give a latecomer their one short look at a sheet. Returns whether that was the answer."""
    _ = ask._
    tournament = tournament_in(game)
    entrant = tournament.entrant(ask.user)
    if entrant.briefed or not entrant.playing or not tournament.in_play:
        return False
    pen = ask.pen(game.id)
    done = pen.button(_("I have read it"), "read", style=ButtonStyle.primary)
    note = _("**Read this now: it goes away in two minutes.** You get a seat at the next deal.")
    await ask.send(sheet_screen(pen, tournament.table(entrant.home).sheet, (done,), note=note))
    # Only once it has arrived, so that a failed answer does not use up the look.
    await act(ask, game.id, on_tournament(partial(learning.brief, user=ask.user)))
    ask.bot.tasks.spawn(_take_away(ask, game))
    return True


async def _take_away(ask: Ask, game: Game) -> None:
    await asyncio.sleep(LOOK_SECONDS)
    with suppress(*LOST):
        await ask.amend(Screen(content=_directions(ask, game)))


async def teach(ask: Ask, game: Game, feedback: str = "") -> None:
    """The sheet and its questions, only where they go away with the learning."""
    tournament = tournament_in(game)
    sheet = learning.practice_sheet(tournament, ask.user)
    screen = lesson(ask.pen(game.id), sheet, tournament.entrant(ask.user).passed, feedback)
    if game.kind == "solo":
        return await replace_panel(ask, screen)
    thread = room(game, room_name(tournament.table_of(ask.user))).channel
    require(ask.channel == thread, Reason.NO_SHEET_NOW)
    return await (ask.edit(screen) if feedback else ask.send(screen))


class Entrants(commands.Cog):
    @button("quit")
    async def confirm_leaving(self, ask: Ask, game_id: int) -> None:
        await _withdraw(ask, await ask.manager.game(ask.server, game_id))

    @button("read")
    async def press_read(self, ask: Ask, game_id: int) -> None:
        game = await ask.manager.game(ask.server, game_id)
        await ask.edit(Screen(content=_directions(ask, game)))

    @button("quiz")
    async def answer_question(self, ask: Ask, game_id: int, question: int, card: Card) -> None:
        _ = ask._
        answer = partial(learning.answer_quiz, user=ask.user, question=question, card=card)
        game = await act(ask, game_id, on_tournament(answer))
        tournament = tournament_in(game)
        rules = learning.practice_sheet(tournament, ask.user).rules
        require(0 <= question < len(quiz(rules)), Reason.UNKNOWN_BUTTON)
        if tournament.entrant(ask.user).passed > question:
            feedback = "✅ " + why(_, quiz(rules)[question], rules)
        else:
            feedback = _("❌ Not {card}. Look at the rules above, and try again.", card=card)
        await teach(ask, game, feedback)
