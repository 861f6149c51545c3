"""What an entrant presses under their sheet."""

from functools import partial

from bot.matches.records import Match
from bot.platform.message import Screen
from bot.wording.sheet import why
from cogs.interaction.guards import Who
from cogs.interaction.lessons import directions, teach
from cogs.interaction.request import Request
from cogs.interaction.router import RoutedCog, button
from engine.actions import on_tournament
from engine.cards import Card
from engine.refusals import Reason, require
from engine.sheets import quiz
from engine.tournament import learning


class LearningCog(RoutedCog):
    @button("read", Who.ANYONE)
    async def press_read(self, request: Request, match: Match) -> None:
        await request.edit(Screen(content=directions(request, match)))

    @button("quiz", Who.ANYONE)
    async def answer_question(
        self, request: Request, match: Match, question: int, card: Card
    ) -> None:
        _ = request._
        answer = partial(learning.answer_quiz, user=request.user, question=question, card=card)
        match = await request.act(match, on_tournament(answer))
        tournament = match.tournament
        rules = learning.practice_sheet(tournament, request.user).rules
        require(0 <= question < len(quiz(rules)), Reason.UNKNOWN_BUTTON)
        if tournament.entrant(request.user).passed > question:
            feedback = "✅ " + why(_, quiz(rules)[question], rules)
        else:
            feedback = _("❌ Not {card}. Look at the rules above, and try again.", card=card)
        await teach(request, match, feedback)
