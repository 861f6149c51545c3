"""What an entrant presses under their sheet."""

from functools import partial

from discord.ext import commands

from bot.platform.message import Screen
from bot.wording.sheet import why
from cogs.interaction.lessons import directions, teach
from cogs.interaction.panels import act
from cogs.interaction.request import Request
from cogs.interaction.router import button
from engine.actions import on_tournament
from engine.cards import Card
from engine.refusals import Reason, require
from engine.sheets import quiz
from engine.tournament import learning


class LearningCog(commands.Cog):
    @button("read")
    async def press_read(self, request: Request, match_id: int) -> None:
        match = await request.manager.get(request.server, match_id)
        await request.edit(Screen(content=directions(request, match)))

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
