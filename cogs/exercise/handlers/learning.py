"""What an entrant presses under their sheet."""

from functools import partial

from bot.matches.records import Match
from bot.wording.sheet import why
from cogs.exercise.lessons import at_own_table, directions, teach
from cogs.interaction.answers import show_hand
from cogs.interaction.guards import Who
from cogs.interaction.request import Request
from cogs.interaction.router import RoutedCog, button
from engine.actions import on_tournament, on_users_table
from engine.cards import Card
from engine.exercise import learning
from engine.refusals import Reason, require
from engine.sheets import quiz
from engine.table import moves


class LearningCog(RoutedCog):
    @button("read", Who.ANYONE)
    async def press_read(self, request: Request, match: Match) -> None:
        """In the silence the sheet turns into their panel. Practice is in the table's thread."""
        table = match.state.table_of(request.user)
        if table and (table.game or at_own_table(request, match)):
            await show_hand(request, match)
            return
        await request.edit(directions(request, match))
        if table:
            ready = partial(moves.attend, user=request.user)
            await request.act(match, on_users_table(request.user, ready, in_pause=True))

    @button("quiz", Who.ANYONE)
    async def answer_question(
        self, request: Request, match: Match, question: int, card: Card
    ) -> None:
        _ = request._
        answer = partial(learning.answer_quiz, user=request.user, question=question, card=card)
        match = await request.act(match, on_tournament(answer))
        tournament = match.tournament
        rules = learning.practice_sheet(tournament, request.user).rules
        rounds = quiz(tournament.options.pack, rules)
        require(0 <= question < len(rounds), Reason.UNKNOWN_BUTTON)
        write = request.formatter().card
        if tournament.entrant(request.user).passed > question:
            feedback = "✅ " + why(_, rounds[question], rules, write)
        else:
            feedback = _("❌ Not {card}. Look at the rules above, and try again.", card=write(card))
        await teach(request, match, feedback)
