"""With these buttons an entrant gets their sheet and their hand."""

from functools import partial

from bot.matches.records import Match
from bot.platform.requests.answers import act_on_panel, open_panel, show_hand
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button
from bot.wording.sheet import why_card_wins
from cogs.exercise.lessons import (
    at_own_table,
    directions,
    read_own_sheet,
    show_for_learning,
    show_unread_sheet,
    teach,
)
from cogs.exercise.secrecy import require_no_spoiler
from cogs.table.sheet import sheet_screen, why_screen
from engine.actions import on_users_table
from engine.cards import Card
from engine.errors import Reason, require
from engine.exercise import learning
from engine.exercise.state import Exercise
from engine.sheets import quiz
from engine.table import moves


class LearningCog(RoutedCog):
    @button("hand", Who.ANYONE)
    @button("refresh", Who.ANYONE)
    async def press_show_hand(self, request: Request, match: Match[Exercise], *tag: int) -> None:
        """Whoever has not yet read their sheet gets that first."""
        if match.state.finished and match.state.find(request.user):
            await open_panel(request, match)
        elif not await show_unread_sheet(request, match):
            await show_hand(request, match)

    @button("rules", Who.ANYONE)
    async def press_rules(self, request: Request, match: Match[Exercise]) -> None:
        own = request.own_match
        if own and own.state.over:
            sheet = await read_own_sheet(request, match)
            await request.send(sheet_screen(request.formatter(), sheet))
        else:
            await teach(request, match)

    @button("why", Who.ANYONE)
    async def press_why(
        self, request: Request, match: Match[Exercise], first: Card, *others: Card
    ) -> None:
        require_no_spoiler(request, match)
        sheet = await read_own_sheet(request, match)
        screen = why_screen(request.formatter(match.id), (first, *others), sheet.rules)
        await show_for_learning(request, match, screen)

    @button("call", Who.ANYONE)
    async def press_call(self, request: Request, match: Match[Exercise]) -> None:
        _ = request._
        call = on_users_table(
            request.user, partial(moves.call_trainer, user=request.user), is_move=False
        )
        if not await show_unread_sheet(request, match):
            await act_on_panel(request, match, call, _("The trainer has been called."))

    @button("read", Who.ANYONE)
    async def press_read(self, request: Request, match: Match[Exercise]) -> None:
        """In silent games the sheet turns into their panel. In practice they go to a thread."""
        table = match.state.table_of(request.user)
        if table and (table.game or at_own_table(request, match)):
            await show_hand(request, match)
            return
        await request.edit(directions(request, match))
        if table:
            ready = partial(moves.mark_present, user=request.user)
            await request.act(match, on_users_table(request.user, ready, is_move=False))

    @button("quiz", Who.ANYONE)
    async def answer_question(
        self, request: Request, match: Match[Exercise], question: int, card: Card
    ) -> None:
        _ = request._
        answer = partial(learning.answer_quiz, user=request.user, question=question, card=card)
        match = await request.act(match, answer)
        exercise = match.state
        rules = learning.practice_sheet(exercise, request.user).rules
        rounds = quiz(exercise.options.pack, rules)
        require(0 <= question < len(rounds), Reason.UNKNOWN_BUTTON)
        write = request.formatter().card
        if exercise.entrant(request.user).passed > question:
            feedback = "✅ " + why_card_wins(_, rounds[question], rules, write)
        else:
            feedback = _("❌ Not {card}. Look at the rules above, and try again.", card=write(card))
        await teach(request, match, feedback)
